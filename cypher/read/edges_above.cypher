// The ids of the child and the parent of each edge on the way up from some terms.
UNWIND $terms AS id
MATCH (start:GraphKB {uid: $key + ':term:' + id})-[:IS_A*0..]->(t:GraphKB)-[:IS_A]->(p:GraphKB)
USING INDEX SEEK start:GraphKB(uid)
RETURN collect(DISTINCT [t.id, p.id]) AS rows
