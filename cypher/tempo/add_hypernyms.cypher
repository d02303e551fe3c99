// Link synsets to their hypernyms.
UNWIND $rows AS row
MATCH (child:GraphKB {uid: 'tempo:' + row[0]})
USING INDEX SEEK child:GraphKB(uid)
MATCH (parent:GraphKB {uid: 'tempo:' + row[1]})
USING INDEX SEEK parent:GraphKB(uid)
CREATE (child)-[:HYPERNYM]->(parent)
