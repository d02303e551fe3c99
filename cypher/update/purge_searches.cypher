// Erase the web queries that named a purged term.
UNWIND $rows AS id
MATCH (s:GraphKB {uid: $key + ':search:' + id})
SET s.query = ''
