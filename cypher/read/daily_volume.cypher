// The documents of the corpus that count, by day.
MATCH (d:Document {taxonomy: $taxonomy})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.status IN ['counted', 'outgoing'] AND $since <= d.published <= $until
  AND d:GraphKB AND d.outside IS NULL
WITH d.published AS day, count(*) AS documents
RETURN collect(toString(day) + ' ' + documents) AS rows
