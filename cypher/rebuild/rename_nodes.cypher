// Give one page of a taxonomy's nodes its name.
MATCH (n:GraphKB) WHERE n.uid > $key + ':' + $after AND n.uid < $key + ';'
WITH n ORDER BY n.uid LIMIT $batch
SET n.taxonomy = $taxonomy
RETURN substring(max(n.uid), size($key) + 1) AS last
