// The day of the last of the $count newest documents up to a day, if there are so many.
MATCH (d:Document {taxonomy: $taxonomy, status: 'counted'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published <= $until AND d:GraphKB AND d.outside IS NULL
RETURN d.published AS day ORDER BY d.taxonomy DESC, d.status DESC, d.published DESC
SKIP $count - 1 LIMIT 1
