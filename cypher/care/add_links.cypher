// Restore users' relationships between a taxonomy and the nodes outside it.
// `ours` is a uid, and `other` an element id.
UNWIND $rows AS row
MATCH (ours:GraphKB {uid: row.ours})
USING INDEX SEEK ours:GraphKB(uid)
MATCH (other) WHERE elementId(other) = row.other
WITH row, CASE WHEN row.outgoing THEN [ours, other] ELSE [other, ours] END AS ends
WITH row, ends[0] AS start, ends[1] AS end
CREATE (start)-[r:$(row.kind)]->(end)
SET r = row.properties
