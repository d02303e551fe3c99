// Format 2, for one page of documents. One that was to be counted anew keeps its first findings.
MATCH (d:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE d.uid > $key + ':document:' + $after AND d.uid < $key + ':document;'
WITH d ORDER BY d.uid LIMIT $batch
SET d.status = CASE d.status WHEN 'reread' THEN 'counted' ELSE d.status END, d.new_findings = null,
    d.from_format_1 = true,
    d.doi = CASE WHEN d.id =~ '(?i)(https?://(dx\\.)?doi\\.org/|doi: ?)?10\\.\\d{4,9}/\\S+'
                 THEN toLower(substring(d.id, size(split(d.id, '10.')[0]))) END
FOREACH (m IN [(d)-[m:MENTIONS]->(t:GraphKB:Term) WHERE m.count IS NOT NULL | m] | DELETE m)
RETURN collect([d.version, CASE WHEN d.status IN ['counted', 'outgoing'] THEN d.findings END])
       AS rows
