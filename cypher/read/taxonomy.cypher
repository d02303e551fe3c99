// One taxonomy's settings and state.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
RETURN properties(x) AS properties
