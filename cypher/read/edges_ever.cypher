// How many different edges there had been by a revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})-[e:IS_A|WAS_A]->(p:GraphKB)
USING INDEX SEEK t:Term(taxonomy)
WHERE e.from_revision <= $revision
RETURN count(DISTINCT [t.id, p.id]) AS edges
