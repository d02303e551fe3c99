// Write bytes that mean nothing, so that Neo4j begins a new transaction log.
MERGE (n:GraphKB {uid: 'filler'})
SET n.bytes = $bytes
