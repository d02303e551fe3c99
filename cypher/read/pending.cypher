// The span of the documents that wait.
OPTIONAL MATCH (d:Document {taxonomy: $taxonomy, status: 'waiting'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published IS NOT NULL AND d:GraphKB
WITH d, CASE WHEN d.outside IS NULL THEN d.published END AS day
RETURN count(d) AS waiting, count(d.outside) AS outside, min(day) AS first,
       max(CASE WHEN day <= $until THEN day END) AS last
