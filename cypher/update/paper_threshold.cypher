// Step 3 of Algorithm 1. An edge to the root is never filtered.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX SEEK c:Claim(taxonomy)
WHERE c.score IS NOT NULL
SET c.eligible = round(c.score, 9) >= $threshold OR c.parent = $root
RETURN collect([c.child, c.parent, c.score, c.eligible, c.basis, c.signals]) AS rows
