// Each term's counts.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
MATCH (p:GraphKB {uid: $key + ':profile:' + t.id})
USING INDEX SEEK p:GraphKB(uid)
RETURN collect([t.id, p.counts]) AS rows
