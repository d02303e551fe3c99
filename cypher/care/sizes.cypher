// The next of a taxonomy's nodes in the order of their uids, each with the length of the values
// that are $measured, or with null of all. Those are read in one go, which is three times as fast.
MATCH (n:GraphKB)
USING INDEX SEEK n:GraphKB(uid)
WHERE n.uid > $key + ':' + $after AND n.uid < $key + ':' + $kind + '~'
WITH n, n.uid AS uid ORDER BY uid LIMIT $batch
WITH uid, CASE WHEN $measured IS NULL THEN properties(n) ELSE n END AS own
WITH uid, [name IN coalesce($measured, keys(own)) | own[name]] AS values
RETURN collect([substring(uid, size($key) + 1), reduce(total = 1, value IN values |
  total + coalesce(CASE WHEN value IS :: STRING | LIST<ANY> THEN size(value) END, 1))]) AS rows
