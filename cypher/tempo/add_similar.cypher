// Link adjectives, which have no hypernyms, to the heads of their clusters.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: 'tempo:' + row[0]})
USING INDEX SEEK child:GraphKB(uid)
MATCH (parent:GraphKB {uid: 'tempo:' + row[1]})
USING INDEX SEEK parent:GraphKB(uid)
CREATE (child)-[:SIMILAR_TO]->(parent)
