// Store what was read or found in some documents, or that they now count.
UNWIND $rows AS row
MATCH (d:GraphKB {uid: $key + ':document:' + row[0]})
USING INDEX SEEK d:GraphKB(uid)
SET d += row[1]
