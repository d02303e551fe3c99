// What changed between two dates? Each is a date or a revision number; a null end means now.
// :param {taxonomy: 'demo', start: '2020-12-31', end: null}
WITH [moment IN [$start, $end] | coalesce(head(COLLECT {
  MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
  WHERE CASE WHEN moment IS NULL THEN true
             WHEN moment IS :: INTEGER THEN r.number <= moment
             ELSE r.as_of <= date(toString(moment)) END
  RETURN r.number ORDER BY r.number DESC LIMIT 1
}), 0)] AS ends
// A term that moves, enters or leaves gets a reading.
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
WHERE (r.number > ends[0]) <> (r.number > ends[1])
MATCH (t:GraphKB:Term)-[:READING]->(r)
WITH DISTINCT t, ends
WITH t, ends,
     [n IN ends | head(COLLECT {
       MATCH (t)-[e:IS_A|WAS_A]->(p:GraphKB)
       WHERE e.from_revision <= n < coalesce(e.to_revision, n + 1) RETURN p.name
     })] AS parents,
     [n IN ends | coalesce(head(COLLECT {
       MATCH (t)-[m:READING]->() WHERE m.revision <= n
       RETURN m.status <> 'absent' ORDER BY m.revision DESC LIMIT 1
     }), false)] AS present
WHERE t.status <> 'root' AND (present[0] <> present[1] OR coalesce(parents[0], '') <> coalesce(parents[1], ''))
WITH t, ends, parents, present, CASE
  WHEN parents[0] IS NOT NULL AND parents[1] IS NOT NULL THEN 'moved'
  WHEN parents[0] IS NOT NULL OR NOT present[1] THEN 'ended'
  WHEN EXISTS {
    MATCH (t)-[m:READING]->()
    WHERE m.revision <= ends[0] AND (m.status = 'placed' OR NOT present[0])
  } THEN 'revived'
  ELSE 'new' END AS change
RETURN change, t.name AS term, parents[0] AS old_parent, parents[1] AS new_parent,
       CASE WHEN change IN ['moved', 'ended'] THEN coalesce(head(COLLECT {
         MATCH (t)-[e:WAS_A]->() WHERE e.from_revision <= ends[0] < e.to_revision RETURN e.reason
       }), 'faded') END AS reason
ORDER BY change, term
