// Add the further parents that are new.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: $key + ':term:' + row.child})
MATCH (parent:GraphKB {uid: $key + ':term:' + row.parent})
CREATE (child)-[:ALSO_A {valid_from: $as_of, from_revision: $revision, basis: row.basis}]->(parent)
