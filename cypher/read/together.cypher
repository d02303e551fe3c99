// How many documents that counted at a revision mention both of two terms, and the newest of them.
MATCH (r:GraphKB {uid: $key + ':revision:' + toString($revision)})
USING INDEX SEEK r:GraphKB(uid)
MATCH (start:GraphKB {uid: $key + ':term:' + $term})<-[:MENTIONS]-(d:GraphKB)
      -[:MENTIONS]->(:GraphKB {uid: $key + ':term:' + $other})
USING INDEX SEEK start:GraphKB(uid)
WHERE d.published <= r.as_of AND coalesce(d.from_revision, 0) <= r.number
WITH d ORDER BY d.published DESC, d.version
RETURN count(d) AS documents, collect(d.version)[..$most] AS versions
