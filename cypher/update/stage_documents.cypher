// Store documents ahead of the revision that counts them.
UNWIND $rows AS row
OPTIONAL MATCH (d:GraphKB {uid: $key + ':document:' + row.version})
FOREACH (_ IN CASE WHEN d IS NULL THEN [1] ELSE [] END |
  CREATE (new:GraphKB:Document)
  SET new = row {.*, uid: $key + ':document:' + row.version, taxonomy: $taxonomy,
                 status: 'waiting'})
WITH d, row WHERE d IS NOT NULL
// A version that is still counted keeps the findings that it was counted with.
WITH d, row, CASE WHEN d.status IN ['counted', 'outgoing', 'reread'] THEN d.findings END AS counted
SET d += row
SET d.new_findings = CASE WHEN counted <> row.findings THEN row.findings END,
    d.findings = coalesce(counted, row.findings)
SET d.status = CASE WHEN d.new_findings IS NOT NULL THEN 'reread'
                    WHEN counted IS NOT NULL THEN 'counted' ELSE 'waiting' END
