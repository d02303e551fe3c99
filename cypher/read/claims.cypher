// Each claim's facts and signals.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX c:Claim(taxonomy)
RETURN collect([c.child, c.parent, c.names, c.votes, c.support_then, toString(c.last_stated),
                c.denied, c.patterns, toString(c.last_published), c.doubts,
                [day IN coalesce(c.outside, []) | toString(day)], c.signals, c.veto]) AS rows
