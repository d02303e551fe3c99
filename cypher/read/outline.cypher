// The name, the weight and the parent's name of each term that is in the tree at a revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WITH t, head(COLLECT {
  MATCH (t)-[m:READING]->() WHERE m.revision <= $revision RETURN m ORDER BY m.revision DESC LIMIT 1
}) AS m
WHERE m.status <> 'absent'
OPTIONAL MATCH (t)-[e:IS_A|WAS_A]->(p:GraphKB)
WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1)
RETURN collect([
  t.name, m.weight * coalesce(0.5 ^ (duration.inDays(m.as_of, $as_of).days / $half_life), 1), p.name
]) AS rows
