// Of graphkb's relationships from one page of nodes, those to which a user has added properties.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid > $key + ':' + $after AND n.uid <= $key + ':' + $last
MATCH (n)-[r]->(other:GraphKB)
WHERE any(name IN keys(r) WHERE NOT name IN $own[type(r)]) AND type(r) IN keys($own)
  AND other.uid STARTS WITH $key + ':'
WITH n, r, other ORDER BY coalesce(r.from_revision, r.revision) DESC
RETURN collect([elementId(r), type(r), substring(n.uid, size($key) + 1),
                substring(other.uid, size($key) + 1)]) AS rows
