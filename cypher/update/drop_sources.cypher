// Forget some sources. Their documents stay.
UNWIND $rows AS id
MATCH (s:GraphKB {uid: $key + ':source:' + id})
USING INDEX SEEK s:GraphKB(uid)
DETACH DELETE s
