// Every term that was ever in the tree, with all its readings and edges, oldest first.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WHERE t.id = $root OR EXISTS { MATCH (t)-[m:READING]->() WHERE m.status <> 'absent' }
WITH t ORDER BY t.id <> $root, coalesce(t.retired, false), t.name, t.id
RETURN collect([t.id, t.name, t.aliases, COLLECT {
  MATCH (t)-[m:READING]->()
  RETURN [m.revision, m.status, coalesce(m.weight, 0.0), m.confidence, m.basis] ORDER BY m.revision
}, COLLECT {
  MATCH (t)-[e:IS_A|WAS_A]->(p:GraphKB)
  RETURN [p.id, e.from_revision, e.to_revision, e.reason] ORDER BY e.from_revision
}, COLLECT {
  MATCH (t)-[e:ALSO_A]->(p:GraphKB) WHERE e.from_revision IS NOT NULL
  RETURN [p.id, e.from_revision, e.to_revision, e.reason] ORDER BY e.from_revision, p.name
}, t.retired]) AS rows
