// The signals of a claim in a long list, where they are packed.
MATCH (start:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[:CHILD]-(c)-[:PARENT]->({name: $parent})
USING INDEX SEEK start:Term(taxonomy, name)
RETURN collect(c.hundredths) AS rows
