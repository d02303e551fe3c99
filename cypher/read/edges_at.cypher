// The ids of the child and the parent of each edge at a revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})-[e:IS_A|WAS_A]->(p:GraphKB)
USING INDEX SEEK t:Term(taxonomy)
WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1)
RETURN collect([t.id, p.id]) AS rows
