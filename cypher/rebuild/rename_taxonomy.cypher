// Give a taxonomy another name, with the nodes by which its history is read.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
SET x.uid = 'taxonomy:' + $name, x.name = $name, x.taxonomy = $name
WITH x
UNWIND ['term', 'claim', 'revision'] AS kind
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid STARTS WITH $key + ':' + kind + ':'
SET n.taxonomy = $name
