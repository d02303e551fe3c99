// A term that leaves the vocabulary keeps its node, since history refers to it.
UNWIND $rows AS id
MATCH (t:GraphKB {uid: $key + ':term:' + id})
USING INDEX SEEK t:GraphKB(uid)
SET t.retired = true
