// How many statements in force speak against a claim.
MATCH (start:GraphKB {uid: $key + ':claim:' + $child + ':' + $parent})<-[:ABOUT]-(e:Evidence)
USING INDEX SEEK start:GraphKB(uid)
WHERE e.stance IN ['negated', 'denied', 'former'] AND e.to_revision IS NULL
RETURN count(e) AS denials
