// In format 2, decisions point at the ids of their terms.
UNWIND $rows AS row
MATCH (d:GraphKB {uid: $key + ':decision:' + row[0]})
USING INDEX SEEK d:GraphKB(uid)
SET d.term_id = row[1], d.other_id = row[2]
