// Link documents to the terms that they mention.
UNWIND $rows AS row
MATCH (t:GraphKB {uid: $key + ':term:' + row[0]})
USING INDEX SEEK t:GraphKB(uid)
UNWIND row[1] AS mention
MATCH (d:GraphKB {uid: $key + ':document:' + mention[0]})
USING INDEX SEEK d:GraphKB(uid)
CREATE (d)-[:MENTIONS {count: mention[1]}]->(t)
