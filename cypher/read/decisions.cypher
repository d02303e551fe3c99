// The decisions in order, each with the ids of its terms.
MATCH (d:GraphKB) WHERE d.uid STARTS WITH $key + ':decision:'
WITH d ORDER BY d.number
RETURN collect([d.id, d.action, d.term, d.other, d.who, d.`when`, d.why, d.term_id, d.other_id])
       AS rows
