// How many decisions a revision knew.
MATCH (r:GraphKB {uid: $key + ':revision:' + toString($revision)})
USING INDEX SEEK r:GraphKB(uid)
RETURN r.decided AS decided
