// Every taxonomy's settings and state.
MATCH (x:GraphKB)
USING INDEX SEEK x:GraphKB(uid)
WHERE x.uid STARTS WITH 'taxonomy:'
RETURN properties(x) AS properties ORDER BY x.name
