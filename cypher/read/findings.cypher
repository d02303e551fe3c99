// What was found in all the documents that count.
MATCH (d:Document {taxonomy: $taxonomy, status: 'counted'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published IS NOT NULL AND d:GraphKB
RETURN collect([d.version, toString(d.published), d.outside, d.findings, d.matched_with]) AS rows
