// The span of the documents that wait.
OPTIONAL MATCH (d:Document {taxonomy: $taxonomy, status: 'waiting'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published IS NOT NULL AND d:GraphKB
RETURN count(d) AS waiting, min(d.published) AS first,
       max(CASE WHEN d.published <= $until THEN d.published END) AS last
