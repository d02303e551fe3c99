// Unlink documents from some terms.
UNWIND $rows AS row
MATCH (:GraphKB {uid: $key + ':document:' + row[0]})-[m:MENTIONS]->(t:GraphKB)
WHERE t.id IN row[1] AND t.uid = $key + ':term:' + t.id
DELETE m
