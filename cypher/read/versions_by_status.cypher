// The documents with some statuses, apart from any that this extractor has read.
MATCH (d:Document {taxonomy: $taxonomy})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.status IN $statuses AND d.published IS NOT NULL AND d:GraphKB
  AND coalesce(d.read_with <> $read_with, true)
RETURN collect(d.version) AS rows
