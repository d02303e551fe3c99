// The first revision that knew so many decisions.
MATCH (r:GraphKB)
USING INDEX SEEK r:GraphKB(uid)
WHERE r.uid STARTS WITH $key + ':revision:' AND r.decided >= $count
RETURN min(r.number) AS number
