// Which edges of the current tree does one source state, and which does no other?
// :param {taxonomy: 'demo', source: 'Made-up Bulletin'}
MATCH (x:GraphKB:Taxonomy {uid: 'taxonomy:' + $taxonomy})
MATCH (child:GraphKB:Term {taxonomy: $taxonomy})-[:IS_A]->(parent:GraphKB)
MATCH (c:GraphKB {uid: x.key + ':claim:' + child.id + ':' + parent.id})
MATCH (c)<-[:ABOUT]-(e:Evidence)-[:FROM]->(d:Document)
WHERE e.to_revision IS NULL AND e.stance = 'asserted'
WITH child, parent, count(DISTINCT CASE WHEN d.source = $source THEN d END) AS own,
     count(DISTINCT d) AS documents
WHERE own > 0
RETURN child.name AS child, parent.name AS parent, own AS documents, own = documents AS alone
ORDER BY documents DESC, child
