// The further parents that a term has had.
MATCH (start:GraphKB:Term {taxonomy: $taxonomy, name: $term})-[e:ALSO_A]->(p:GraphKB)
USING INDEX SEEK start:Term(taxonomy, name)
WHERE e.from_revision IS NOT NULL
RETURN p.name AS parent, e.valid_from AS valid_from, e.valid_to AS valid_to, e.reason AS reason,
       e.basis AS basis, e.from_revision AS from_revision, e.to_revision AS to_revision
ORDER BY from_revision, parent
