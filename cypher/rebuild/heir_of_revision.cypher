// The rebuilt revision that speaks for an old one's date, or else the first.
MATCH (old:GraphKB {uid: $old + ':' + $node})
USING INDEX SEEK old:GraphKB(uid)
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
USING INDEX SEEK r:Revision(taxonomy)
RETURN r.uid AS uid
ORDER BY CASE WHEN r.as_of <= old.as_of THEN -r.number ELSE r.number END LIMIT 1
