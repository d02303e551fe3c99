// Delete one batch of a taxonomy's nodes. A uid begins with its taxonomy's key.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid STARTS WITH $key + ':' + $kind
WITH n LIMIT $batch
DETACH DELETE n
RETURN count(*) AS deleted
