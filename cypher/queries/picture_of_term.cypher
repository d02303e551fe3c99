// What has a term been, and who said so? A picture of its parents, each with its 4 latest quotes.
// :param {taxonomy: 'demo', term: 'Quillon'}
MATCH (t:GraphKB:Term {taxonomy: $taxonomy, name: $term})-[e:IS_A|WAS_A]->(parent:GraphKB)
OPTIONAL MATCH claim = (t)<-[:CHILD]-(c)-[:PARENT]->(parent)
WITH t, e, parent, claim, COLLECT {
  MATCH quote = (c)<-[:ABOUT]-(said:Evidence)-[:FROM]->(:Document)
  RETURN quote ORDER BY said.date IS NULL, said.date DESC, said.text LIMIT 4
} AS quotes
UNWIND CASE quotes WHEN [] THEN [null] ELSE quotes END AS quote
RETURN t, e, parent, claim, quote ORDER BY e.from_revision DESC
