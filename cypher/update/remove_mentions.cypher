// Unlink documents from some terms.
UNWIND $rows AS row
MATCH (d:GraphKB {uid: $key + ':document:' + row[0]})-[m:MENTIONS]->(t:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE t.id IN row[1] AND t.uid = $key + ':term:' + t.id
DELETE m
