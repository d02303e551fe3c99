// Restore a batch of relationships that have the same type, between nodes given by their uids.
UNWIND $rows AS row
MATCH (a:GraphKB {uid: row[0]})
USING INDEX SEEK a:GraphKB(uid)
MATCH (b:GraphKB {uid: row[1]})
USING INDEX SEEK b:GraphKB(uid)
CREATE (a)-[r:$($kind)]->(b)
SET r = row[2]
