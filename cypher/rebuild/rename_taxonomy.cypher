// Give a taxonomy another name, with the nodes by which its history is read.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
SET x.uid = 'taxonomy:' + $name, x.name = $name, x.taxonomy = $name
WITH x
UNWIND ['term', 'claim', 'revision'] AS kind
MATCH (n:GraphKB) WHERE n.uid STARTS WITH $key + ':' + kind + ':'
SET n.taxonomy = $name
