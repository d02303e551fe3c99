// A page of the same documents where they are many: the index is walked back until it is full.
WITH [ids IN $groups + [$excluded] | COLLECT {
  UNWIND ids AS id
  MATCH (t:GraphKB {uid: $key + ':term:' + id})
  USING INDEX SEEK t:GraphKB(uid)
  RETURN t
}] AS sets
UNWIND ['counted', 'outgoing'] AS status
CALL {
  WITH sets, status
  MATCH (d:Document {taxonomy: $taxonomy, status: status})
  USING INDEX SEEK d:Document(taxonomy, status, published)
  WHERE $since <= d.published <= $until
  WITH sets, d ORDER BY d.taxonomy DESC, d.status DESC, d.published DESC
  WITH sets, d, [(d)-[:MENTIONS]->(t) | t] AS own
  WHERE all(terms IN sets[..-1] WHERE any(t IN own WHERE t IN terms))
    AND none(t IN own WHERE t IN sets[-1])
  RETURN d ORDER BY d.taxonomy DESC, d.status DESC, d.published DESC, d.source, d.id, d.version
  LIMIT $offset + $limit
}
WITH d ORDER BY d.published DESC, d.source, d.id, d.version SKIP $offset LIMIT $limit
RETURN collect(d.version) AS rows
