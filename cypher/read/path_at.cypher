// The names of all that is above a term at a revision, from the root down.
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})
      (()-[e:IS_A|WAS_A]->(above)
       WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1))+
      (:GraphKB {uid: $key + ':term:' + $root})
RETURN coalesce(head(collect([p IN reverse(above) | p.name])), []) AS rows
