// The names of all that is above a term at a revision, from the top down.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy, name: $term})
      (()-[e:IS_A|WAS_A]->(above)
       WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1))+ (top)
USING INDEX SEEK t:Term(taxonomy, name)
WHERE NOT EXISTS {
  MATCH (top)-[up:IS_A|WAS_A]->()
  WHERE up.from_revision <= $revision < coalesce(up.to_revision, $revision + 1)
}
RETURN coalesce(head(collect([p IN reverse(above) | p.name])), []) AS rows
