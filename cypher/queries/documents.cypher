// Which documents mention a term, by any of its names? Newest first.
// :param {taxonomy: 'demo', term: 'Quillon', limit: 10}
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[m:MENTIONS]-(d:GraphKB:Document)
RETURN d.published AS published, d.source AS source, d.id AS document, d.title AS title,
       d.url AS url, m.count AS mentions
ORDER BY published DESC, source, document LIMIT $limit
