// Add the further parents that are new.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: $key + ':term:' + row.child})
USING INDEX SEEK child:GraphKB(uid)
MATCH (parent:GraphKB {uid: $key + ':term:' + row.parent})
USING INDEX SEEK parent:GraphKB(uid)
CREATE (child)-[:ALSO_A {valid_from: $as_of, from_revision: $revision, basis: row.basis}]->(parent)
