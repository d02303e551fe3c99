// The documents that leave at a revision, and those that were published by its date.
RETURN COLLECT {
  MATCH (d:Document {taxonomy: $taxonomy, status: 'outgoing'})
  USING INDEX SEEK d:Document(taxonomy, status, published)
  WHERE d.published IS NOT NULL AND d:GraphKB
  RETURN [d.version, toString(d.published), d.outside, d.findings, d.matched_with]
} AS leaving, COLLECT {
  MATCH (d:Document {taxonomy: $taxonomy, status: 'waiting'})
  USING INDEX SEEK d:Document(taxonomy, status, published)
  WHERE d.published <= $as_of AND d:GraphKB
  RETURN [d.version, toString(d.published), d.outside, d.findings, d.matched_with]
} AS arriving
