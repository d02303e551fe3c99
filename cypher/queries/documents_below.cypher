// Which documents mention a term or anything below it, between two days? Newest first.
// :param {taxonomy: 'demo', term: 'ransomware', since: '2021-01-01', until: null, limit: 10}
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})
      (()<-[e:IS_A|ALSO_A WHERE e.to_revision IS NULL]-())* (t:GraphKB:Term)
WITH DISTINCT t
MATCH (t)<-[:MENTIONS]-(d:GraphKB:Document)
WHERE coalesce(d.published >= date($since), true) AND coalesce(d.published <= date($until), true)
WITH d, t ORDER BY t.name
WITH d, collect(t.name) AS terms
RETURN d.published AS published, d.source AS source, d.id AS document, d.title AS title,
       d.url AS url, terms
ORDER BY published DESC, source, document LIMIT $limit
