// Decay (equation 6) of the current tree's weights, since the last revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})-[e:IS_A]->(:GraphKB)
USING INDEX SEEK t:Term(taxonomy)
SET e.weight = e.weight * 0.5 ^ (duration.inDays($since, $as_of).days / $half_life)
