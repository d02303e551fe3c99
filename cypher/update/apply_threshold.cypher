// Store the scores that changed, and apply the threshold to them (step 3 of Algorithm 1). Only
// eligible claims go on to pruning.
UNWIND $rows AS row
MATCH (c:GraphKB {uid: $key + ':claim:' + row[0]})
USING INDEX SEEK c:GraphKB(uid)
WITH c, row, coalesce(row[1].confidence >= $threshold, false) AND row[1].veto IS NULL AS eligible
SET c += row[1], c.eligible = eligible
RETURN collect(CASE WHEN eligible THEN row[0] END) AS rows
