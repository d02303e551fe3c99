// Move the properties that users added to a relationship onto its heir. If it has none, or that
// has other values under those names, a FORMER_ relationship holds them, with the old one's dates.
MATCH ()-[old]->() WHERE elementId(old) = $id
MATCH (a:GraphKB {uid: $start}), (b:GraphKB {uid: $end})
USING INDEX SEEK a:GraphKB(uid)
USING INDEX SEEK b:GraphKB(uid)
WITH old, a, b, [name IN keys(old) WHERE NOT name IN $properties] AS added
WITH old, a, b, added, head(COLLECT {
  MATCH (a)-[r]->(b)
  WHERE type(r) IN $types AND all(name IN added WHERE r[name] IS NULL OR r[name] = old[name])
  RETURN r ORDER BY (type(r) = 'ALSO_A') = (type(old) = 'ALSO_A') DESC,
                    r.valid_from = old.valid_from DESC, r.from_revision DESC
}) AS heir
FOREACH (name IN CASE WHEN heir IS NULL THEN [] ELSE added END | SET heir[name] = old[name])
FOREACH (_ IN CASE WHEN heir IS NULL THEN [1] ELSE [] END |
  CREATE (a)-[kept:$('FORMER_' + type(old))]->(b)
  SET kept = old {.valid_from, .valid_to, .as_of}
  FOREACH (name IN added | SET kept[name] = old[name]))
FOREACH (name IN added | SET old[name] = null)
