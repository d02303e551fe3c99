// Add those of some candidate edges that are not there yet. A row may end in their `names`.
UNWIND $rows AS pair
WITH pair, $key + ':claim:' + pair[0] + ':' + pair[1] AS uid
WHERE NOT EXISTS {
  MATCH (known:GraphKB {uid: uid})
  USING INDEX SEEK known:GraphKB(uid)
}
MATCH (child:GraphKB {uid: $key + ':term:' + pair[0]})
USING INDEX SEEK child:GraphKB(uid)
MATCH (parent:GraphKB {uid: $key + ':term:' + pair[1]})
USING INDEX SEEK parent:GraphKB(uid)
CREATE (child)<-[:CHILD]-(:GraphKB:Claim {
  uid: uid, taxonomy: $taxonomy, child: pair[0], parent: pair[1], votes: 0, doubts: 0,
  support: 0.0, denied: false, eligible: false, names: pair[2]
})-[:PARENT]->(parent)
