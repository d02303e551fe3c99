// Delete one page of a taxonomy's nodes.
UNWIND $rows AS node
MATCH (n:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK n:GraphKB(uid)
DETACH DELETE n
