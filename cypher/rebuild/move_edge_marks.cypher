// Copy the properties that users added to edges onto the newest rebuilt edge between those terms.
MATCH (child:GraphKB)-[e:IS_A|WAS_A]->(parent:GraphKB)
WHERE child.uid STARTS WITH $old + ':term:' AND any(name IN keys(e) WHERE NOT name IN $properties)
WITH e, head(COLLECT {
  MATCH (:GraphKB {uid: $key + ':term:' + child.id})-[f:IS_A|WAS_A]->(:GraphKB {id: parent.id})
  RETURN f ORDER BY f.from_revision DESC
}) AS heir
ORDER BY e.from_revision
WITH e, heir WHERE heir IS NOT NULL
FOREACH (name IN [name IN keys(e) WHERE NOT name IN $properties] | SET heir[name] = e[name])
