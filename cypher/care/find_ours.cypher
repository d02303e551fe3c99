// A node of graphkb by its uid, or by the same place in a taxonomy that has a new key since.
OPTIONAL MATCH (x:GraphKB {uid: 'taxonomy:' + $owner})
USING INDEX SEEK x:GraphKB(uid)
UNWIND [$uid, x.key + substring($uid, size(split($uid, ':')[0]))] AS uid
MATCH (n:GraphKB {uid: uid})
USING INDEX SEEK n:GraphKB(uid)
RETURN collect(elementId(n)) AS rows
