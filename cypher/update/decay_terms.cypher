// Decay (equation 6): mentions are worth half as much after each half-life.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WHERE t.mentions > 0
WITH t, t.mentions * 0.5 ^ (duration.inDays($since, $as_of).days / $half_life) AS left
// A sum that has all but gone becomes 0, and is not written again until a document touches it.
SET t.mentions = CASE WHEN left < $gone THEN 0.0 ELSE left END
