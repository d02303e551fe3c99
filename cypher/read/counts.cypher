// The pages that discovery keeps under a name, in order.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid STARTS WITH $key + ':counts:' + $name + ':'
RETURN n.records AS records ORDER BY n.uid
