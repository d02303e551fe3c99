// The labels of the Taxonomy node.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
RETURN labels(x) AS rows
