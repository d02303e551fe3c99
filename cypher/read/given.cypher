// The pages of one part of what the build was given, in order.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid STARTS WITH $key + ':given:' + $part + ':'
RETURN n.packed AS packed ORDER BY n.uid
