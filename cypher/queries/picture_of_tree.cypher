// What does the top of the tree look like? A picture of its 40 heaviest edges, and their way up.
// :param {taxonomy: 'demo'}
MATCH (heavy:GraphKB:Term {taxonomy: $taxonomy})-[own:IS_A]->(:GraphKB)
WITH heavy ORDER BY own.weight DESC, heavy.name LIMIT 40
MATCH (heavy)-[:IS_A*0..]->(child:GraphKB)-[e:IS_A]->(parent:GraphKB)
RETURN DISTINCT child, e, parent ORDER BY e.weight DESC, child.name
