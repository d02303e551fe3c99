// How many children a term has now, and the names of the heaviest.
MATCH (start:GraphKB {uid: $key + ':term:' + $term})<-[e:IS_A]-(t:GraphKB)
USING INDEX SEEK start:GraphKB(uid)
WITH t ORDER BY e.weight DESC, t.name
RETURN count(t) AS count, collect(t.name)[..$most] AS names
