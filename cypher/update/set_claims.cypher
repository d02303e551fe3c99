// Store the facts that changed.
UNWIND $rows AS row
MATCH (c:GraphKB {uid: $key + ':claim:' + row[0]})
USING INDEX SEEK c:GraphKB(uid)
SET c += row[1]
