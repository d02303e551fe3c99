// Decay (equation 6): votes are worth half as much after each half-life. The revision goes on
// with the support that this returns.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX SEEK c:Claim(taxonomy)
WHERE c.support > 0
WITH c, c.support * 0.5 ^ (duration.inDays($since, $as_of).days / $half_life) AS left
SET c.support = CASE WHEN left < $faintest THEN $faintest ELSE left END
RETURN collect([c.child, c.parent, c.support]) AS rows
