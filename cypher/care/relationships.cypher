// The relationships that start at one page of a taxonomy's nodes, or reach them from outside it.
// The Taxonomy node has the id '', and a node outside has '~' and its element id.
UNWIND $nodes AS node
MATCH (n:GraphKB {uid: CASE node WHEN '' THEN 'taxonomy:' + $taxonomy ELSE $key + ':' + node END})
USING INDEX SEEK n:GraphKB(uid)
MATCH (n)-[r]-(m)
WITH DISTINCT node, r, startNode(r) = n AS outgoing, CASE
  WHEN m:GraphKB AND left(m.uid, size($key) + 1) = $key + ':' THEN substring(m.uid, size($key) + 1)
  WHEN m:GraphKB AND m.uid = 'taxonomy:' + $taxonomy THEN ''
  ELSE '~' + elementId(m) END AS other
WHERE outgoing OR other STARTS WITH '~'
RETURN collect([type(r), CASE WHEN outgoing THEN [node, other] ELSE [other, node] END,
                properties(r)]) AS rows
