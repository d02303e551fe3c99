// How many documents count between two days, up to $most. It reads the index alone.
MATCH (d:Document {taxonomy: $taxonomy, status: 'counted'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE $since <= d.published <= $until
WITH d LIMIT $most
RETURN count(d) AS documents
