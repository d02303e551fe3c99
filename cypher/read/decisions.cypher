// The decisions after the first so many, in order, each with the ids of its terms.
MATCH (d:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE d.uid STARTS WITH $key + ':decision:' AND d.number > $after
WITH d ORDER BY d.number
RETURN collect([d.id, d.action, d.term, d.other, d.who, d.`when`, d.why, d.term_id, d.other_id])
       AS rows
