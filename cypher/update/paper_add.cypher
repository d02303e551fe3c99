// Equation 5 and step 2: a new relation that beats the threshold adds its score to the edge.
UNWIND $rows AS row
WITH row, [n IN range(0, 2) | $weights[n] * row.signals[n]] AS parts
WHERE parts[0] + parts[1] + parts[2] > $threshold
MATCH (c:GraphKB {uid: $key + ':claim:' + row.child + ':' + row.parent})
USING INDEX SEEK c:GraphKB(uid)
SET c.score = coalesce(c.score, 0.0) + parts[0] + parts[1] + parts[2], c.signals = row.signals,
    c.basis = $bases[head([n IN range(0, 2) WHERE all(part IN parts WHERE part <= parts[n])])]
