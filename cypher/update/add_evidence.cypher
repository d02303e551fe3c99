// Store each statement, whatever its stance, between its document and its claim.
UNWIND $rows AS row
MATCH (d:GraphKB {uid: $key + ':document:' + row.evidence.document})
USING INDEX SEEK d:GraphKB(uid)
MATCH (c:GraphKB {uid: $key + ':claim:' + row.child + ':' + row.parent})
USING INDEX SEEK c:GraphKB(uid)
CREATE (d)<-[:FROM]-(e:GraphKB:Evidence)-[:ABOUT]->(c)
SET e = row.evidence, e.uid = $key + ':evidence:' + row.id, e.taxonomy = $taxonomy,
    e.published = d.published, e.outside = d.outside, e.from_revision = $revision
