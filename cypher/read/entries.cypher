// Every term, the retired ones too.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
RETURN collect([t.name, t.aliases, t.origin, t.id, t.cased, t.temporal_class, t.cues,
                CASE WHEN $vectors THEN t.vector END,
                CASE WHEN $vectors THEN t.near END,
                CASE WHEN $vectors THEN t.guesses END, t.retired]) AS rows
