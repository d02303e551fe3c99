// How many documents mention a term or anything below it, in each year, quarter, month or week?
// :param {taxonomy: 'demo', term: 'ransomware', unit: 'year'}
MATCH (top:GraphKB:Term {taxonomy: $taxonomy, name: $term})
      (()<-[e:IS_A|ALSO_A WHERE e.to_revision IS NULL]-())* (t:GraphKB:Term)
WITH DISTINCT top, t
MATCH (t)<-[:MENTIONS]-(d:GraphKB:Document)
RETURN date.truncate($unit, d.published) AS start, count(DISTINCT d) AS documents,
       count(CASE WHEN t = top THEN d END) AS itself
ORDER BY start
