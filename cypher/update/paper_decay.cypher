// Step 1 of Algorithm 1: every edge of the last taxonomy decays, except those to the root.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX SEEK c:Claim(taxonomy)
WHERE c.score IS NOT NULL AND c.parent <> $root
SET c.score = c.score * 0.5 ^ (duration.inDays($since, $as_of).days / $half_life)
