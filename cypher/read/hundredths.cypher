// The signals of a claim in a long list, where they are packed.
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[:CHILD]-(c)-[:PARENT]->({name: $parent})
RETURN collect(c.hundredths) AS rows
