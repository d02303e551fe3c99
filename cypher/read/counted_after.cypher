// The documents of the corpus that count, and were published after a day.
MATCH (d:Document {taxonomy: $taxonomy, status: 'counted'})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.published > $day AND d:GraphKB AND d.outside IS NULL
RETURN collect(d.version) AS rows
