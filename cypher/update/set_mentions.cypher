// Store the sums of the terms that documents mentioned.
UNWIND $rows AS row
MATCH (t:GraphKB {uid: $key + ':term:' + row.id})
USING INDEX SEEK t:GraphKB(uid)
SET t += row
