// Each claim's facts and score.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX c:Claim(taxonomy)
WHERE c.names IS NOT NULL OR c.confidence IS NOT NULL OR c.votes + c.doubts > 0
   OR c.outside IS NOT NULL
RETURN collect([c.child, c.parent, c.names, c.votes, c.support, toString(c.last_stated),
                c.denied, c.patterns, toString(c.last_published), c.doubts,
                [day IN coalesce(c.outside, []) | toString(day)],
                c.signals, c.veto, c.confidence, c.basis, coalesce(c.share, c.confidence)]) AS rows
