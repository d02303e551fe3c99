// Move the labels, properties and links that users added to a node onto its heir.
MATCH (old:GraphKB {uid: $from}), (heir:GraphKB {uid: $to})
USING INDEX SEEK old:GraphKB(uid)
USING INDEX SEEK heir:GraphKB(uid)
FOREACH (label IN labels(old) | SET heir:$(label))
FOREACH (name IN [name IN keys(old) WHERE NOT name IN $properties] | SET heir[name] = old[name])
WITH old, heir
MATCH (old)-[r]-(other)
WHERE NOT (type(r) IN $types AND other:GraphKB AND other.uid STARTS WITH $old + ':')
WITH DISTINCT r, [n IN [startNode(r), endNode(r)] | CASE WHEN n = old THEN heir ELSE n END] AS ends
WITH r, ends[0] AS start, ends[1] AS end
CREATE (start)-[moved:$(type(r))]->(end)
SET moved = properties(r)
DELETE r
