// How many decisions a revision knew.
MATCH (r:GraphKB {uid: $key + ':revision:' + toString($revision)})
RETURN r.decided AS decided
