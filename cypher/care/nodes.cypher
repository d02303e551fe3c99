// One page of a taxonomy's nodes.
UNWIND $nodes AS node
MATCH (n:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK n:GraphKB(uid)
RETURN collect([node, labels(n), properties(n)]) AS rows
