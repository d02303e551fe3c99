// What had been said, by a date, about whether a term is a kind of another? Newest first.
// :param {taxonomy: 'demo', term: 'Quillon', parent: 'ransomware', as_of: null}
MATCH (x:GraphKB:Taxonomy {uid: 'taxonomy:' + $taxonomy})
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
WHERE CASE WHEN $as_of IS NULL THEN true
           WHEN $as_of IS :: INTEGER THEN r.number <= $as_of
           ELSE r.as_of <= date(toString($as_of)) END
WITH x, r ORDER BY r.number DESC LIMIT 1
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[:CHILD]-(c)-[:PARENT]->({name: $parent})
MATCH (c)<-[:ABOUT]-(e:Evidence)-[:FROM]->(d:Document)
WHERE e.from_revision <= r.number < coalesce(e.to_revision, r.number + 1)
RETURN e.date AS date, e.precision AS precision, e.date_origin AS date_origin,
       e.text AS text, e.pattern AS pattern, e.stance AS stance,
       nullIf(d.published, date('0001-01-01')) AS published, d.source AS source, d.id AS document,
       d.title AS title, d.url AS url, d.outside AS outside, d.file AS file
ORDER BY date IS NULL, date DESC, published DESC, source, document, text
