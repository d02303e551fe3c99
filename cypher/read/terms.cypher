// Each term's decayed mentions, and where the last revision left it.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
OPTIONAL MATCH (t)-[:IS_A]->(p:GraphKB)
RETURN collect([t.id, t.mentions, toString(t.last_seen), p.id, t.mark]) AS rows
