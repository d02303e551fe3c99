// Which terms had further parents on a date? as_of is a date, a revision number, or null for now.
// :param {taxonomy: 'demo', as_of: null}
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
WHERE CASE WHEN $as_of IS NULL THEN true
           WHEN $as_of IS :: INTEGER THEN r.number <= $as_of
           ELSE r.as_of <= date(toString($as_of)) END
WITH max(r.number) AS revision
MATCH (main:GraphKB)<-[e:IS_A|WAS_A]-(t:GraphKB:Term {taxonomy: $taxonomy})-[a:ALSO_A]->(p:GraphKB)
WHERE all(edge IN [e, a]
          WHERE edge.from_revision <= revision < coalesce(edge.to_revision, revision + 1))
RETURN t.name AS child, main.name AS parent, p.name AS also, a.valid_from AS since, a.basis AS basis
ORDER BY child, also
