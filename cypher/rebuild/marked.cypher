// Of one page of a taxonomy's nodes, those to which a user has added something.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid > $key + ':' + $after AND n.uid < $key + ';'
WITH n ORDER BY n.uid LIMIT $batch
WITH n, $own[split(n.uid, ':')[1]] AS own
RETURN substring(max(n.uid), size($key) + 1) AS last, collect(CASE
  WHEN size(labels(n)) > 2 OR any(name IN keys(n) WHERE NOT name IN own.properties) OR EXISTS {
    MATCH (n)-[r]-(other)
    WHERE NOT (type(r) IN $types AND other:GraphKB AND other.uid STARTS WITH $key + ':')
  } THEN substring(n.uid, size($key) + 1) END) AS marked
