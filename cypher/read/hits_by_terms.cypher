// How many documents mention a term of each group and none of the excluded, and a page of them
// if they are few. No document's properties are read for the count, unless it is between dates.
WITH [ids IN $groups + [$excluded] | COLLECT {
  UNWIND ids AS id
  MATCH (t:GraphKB {uid: $key + ':term:' + id})
  USING INDEX SEEK t:GraphKB(uid)
  RETURN t
}] AS sets
WITH sets[0] AS first, sets[1..-1] AS others, sets[-1] AS excluded
CALL {
  WITH first
  UNWIND first AS t
  MATCH (t)<-[:MENTIONS]-(d)
  RETURN collect(DISTINCT d) AS found
}
WITH others, excluded,
     CASE WHEN $dated THEN [d IN found WHERE $since <= d.published <= $until] ELSE found END AS found
WITH CASE WHEN others = [] AND excluded = [] THEN found ELSE COLLECT {
  UNWIND found AS d
  WITH d, [(d)-[:MENTIONS]->(t) | t] AS own
  WHERE all(terms IN others WHERE any(t IN own WHERE t IN terms))
    AND none(t IN own WHERE t IN excluded)
  RETURN d
} END AS found
RETURN size(found) AS total, CASE WHEN size(found) <= $few THEN COLLECT {
  UNWIND found AS d
  RETURN d.version ORDER BY d.published DESC, d.source, d.id, d.version SKIP $offset LIMIT $limit
} END AS page
