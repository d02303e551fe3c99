// Store the facts that changed.
UNWIND $rows AS row
MATCH (c:GraphKB {uid: $key + ':claim:' + row[0]})
SET c += row[1]
