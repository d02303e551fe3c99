// The further parents at a revision: the ids of child and parent, the basis, and their names.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})-[e:ALSO_A]->(p:GraphKB)
USING INDEX SEEK t:Term(taxonomy)
WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1)
RETURN collect([t.id, p.id, e.basis, t.name, p.name]) AS rows
