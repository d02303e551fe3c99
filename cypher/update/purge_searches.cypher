// Erase the web queries that named a purged term.
UNWIND $rows AS id
MATCH (s:GraphKB {uid: $key + ':search:' + id})
USING INDEX SEEK s:GraphKB(uid)
SET s.query = ''
