// Forget some sources. Their documents stay.
UNWIND $rows AS id
MATCH (s:GraphKB {uid: $key + ':source:' + id})
DETACH DELETE s
