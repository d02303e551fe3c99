// Give one page of a taxonomy's nodes its name.
UNWIND $rows AS node
MATCH (n:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK n:GraphKB(uid)
SET n.taxonomy = $taxonomy
