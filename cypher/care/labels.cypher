// The labels of the Taxonomy node.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
RETURN labels(x) AS rows
