// Each term's id, documents, first and last mention, and parents at a revision, the main one first.
// With $faded, a term that has faded from the tree keeps the parent that it had last.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WITH t, COLLECT {
  MATCH (t)-[e:IS_A|WAS_A|ALSO_A]->(p:GraphKB)
  WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1)
  RETURN p.id ORDER BY type(e) = 'ALSO_A', p.name
} AS parents
WITH t, CASE WHEN $faded AND parents = [] THEN COLLECT {
  MATCH (t)-[e:WAS_A]->(p:GraphKB) WHERE e.to_revision <= $revision
  WITH e, p ORDER BY e.to_revision DESC LIMIT 1
  WHERE e.reason = 'faded'
  RETURN p.id
} ELSE parents END AS parents
RETURN collect([t.id, coalesce(t.documents, 0), toString(t.first_seen), toString(t.last_seen),
                parents]) AS rows
