// The threshold (step 3 of Algorithm 1): only eligible claims go on to pruning.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX c:Claim(taxonomy)
WITH c, coalesce(c.confidence >= $threshold, false) AND c.veto IS NULL AS eligible
FOREACH (_ IN CASE WHEN c.eligible <> eligible THEN [1] ELSE [] END | SET c.eligible = eligible)
WITH c WHERE eligible
RETURN collect([c.child, c.parent]) AS rows
