// How many documents mention some of these terms, and no other.
WITH COLLECT {
  UNWIND $terms AS id
  MATCH (t:GraphKB {uid: $key + ':term:' + id})
  USING INDEX SEEK t:GraphKB(uid)
  RETURN t
} AS terms
UNWIND terms AS t
MATCH (t)<-[:MENTIONS]-(d)
WITH d, count(*) AS mentions
WHERE mentions = size([(d)-[:MENTIONS]->(other:GraphKB) | other])
RETURN count(d) AS documents
