// How many decisions there are, with those that no revision has taken in yet.
MATCH (d:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE d.uid STARTS WITH $key + ':decision:'
RETURN count(d) AS count
