// A further parent that ends keeps its relationship, with the interval and the reason.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: $key + ':term:' + row.child})-[e:ALSO_A]->(parent:GraphKB)
USING INDEX SEEK child:GraphKB(uid)
WHERE parent.uid = $key + ':term:' + row.parent AND e.from_revision IS NOT NULL
  AND e.to_revision IS NULL
SET e.valid_to = $as_of, e.to_revision = $revision, e.reason = row.reason
