// The same quote in the rebuilt taxonomy. If it is no evidence there, it is kept as one that
// never counted.
MATCH (d:GraphKB)<-[:FROM]-(e:GraphKB {uid: $old + ':' + $node})-[:ABOUT]->(c:GraphKB)
USING INDEX SEEK e:GraphKB(uid)
WHERE d.uid = $old + ':document:' + e.document AND c.uid STARTS WITH $old + ':claim:'
MATCH (document:GraphKB {uid: $key + ':document:' + e.document})
USING INDEX SEEK document:GraphKB(uid)
MATCH (claim:GraphKB {uid: $key + ':claim:' + c.child + ':' + c.parent})
USING INDEX SEEK claim:GraphKB(uid)
WITH e, document, claim, $key + ':evidence:' + $old + ':' + $node AS uid, head(COLLECT {
  MATCH (document)<-[:FROM]-(same:GraphKB {text: e.text})-[:ABOUT]->(claim)
  RETURN same.uid ORDER BY same.to_revision IS NOT NULL, same.uid
}) AS found
FOREACH (_ IN CASE WHEN found IS NULL THEN [1] ELSE [] END |
  CREATE (document)<-[:FROM]-(kept:GraphKB:Evidence)-[:ABOUT]->(claim)
  SET kept = e {.*, uid: uid, taxonomy: $taxonomy, from_revision: 0, to_revision: 0})
RETURN coalesce(found, uid) AS uid
