// An edge that ends is kept as WAS_A, with its interval and the reason.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: $key + ':term:' + row.child})-[e:IS_A]->(parent:GraphKB)
USING INDEX SEEK child:GraphKB(uid)
CREATE (child)-[was:WAS_A]->(parent)
SET was = e {.*, valid_to: $as_of, to_revision: $revision, reason: row.reason, weight: null,
             confidence: null}
DELETE e
