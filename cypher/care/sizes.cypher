// The next of a taxonomy's nodes in the order of their uids, each with the length of its values.
MATCH (n:GraphKB) WHERE n.uid > $key + ':' + $after AND n.uid < $key + ':' + $kind + '~'
WITH n ORDER BY n.uid LIMIT $batch
RETURN collect([substring(n.uid, size($key) + 1), reduce(total = 0, name IN keys(n) |
  total + CASE WHEN n[name] IS :: STRING | LIST<ANY> THEN size(n[name]) ELSE 1 END)]) AS rows
