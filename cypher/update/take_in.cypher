// Count the documents that were published by the revision's date.
MATCH (d:Document {taxonomy: $taxonomy, status: 'waiting'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published <= $as_of AND d:GraphKB AND d.findings IS NOT NULL
SET d.status = 'counted'
RETURN collect([d.version, toString(d.published), d.findings]) AS rows
