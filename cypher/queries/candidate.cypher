// How does one candidate parent of a term stand today? No row means that nothing suggested it.
// :param {taxonomy: 'demo', term: 'Quillon', parent: 'banking trojan'}
MATCH (:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[:CHILD]-(c)-[:PARENT]->({name: $parent})
RETURN c.confidence AS confidence, coalesce(c.share, c.confidence) AS share,
       coalesce(c.eligible, false) AS eligible, c.veto AS veto, c.votes AS votes,
       c.signals AS signals
