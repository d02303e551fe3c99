// A reading for each term that decay alone does not explain.
MATCH (r:GraphKB {uid: $key + ':revision:' + toString($revision)})
USING INDEX SEEK r:GraphKB(uid)
UNWIND $rows AS row
MATCH (t:GraphKB {uid: $key + ':term:' + row[0]})
USING INDEX SEEK t:GraphKB(uid)
WITH r, t, row[1] AS mark, row[2] AS reading
CREATE (t)-[m:READING]->(r)
SET m = reading, m.revision = $revision, m.as_of = $as_of, t.status = reading.status, t.mark = mark
FOREACH (e IN [(t)-[e:IS_A]->(:GraphKB) | e] |
  SET e.weight = reading.weight, e.confidence = reading.confidence, e.basis = reading.basis)
