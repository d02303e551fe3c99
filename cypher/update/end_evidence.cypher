// Close the evidence that a document no longer gives.
UNWIND $rows AS row
MATCH (d:GraphKB {uid: $key + ':document:' + row[0]})<-[:FROM]-(e:GraphKB)-[:ABOUT]->(c:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE e.to_revision IS NULL AND [c.child, c.parent] IN row[1]
SET e.to_revision = $revision
