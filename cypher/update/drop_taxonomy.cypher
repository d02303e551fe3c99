// Free the name, once all else is gone.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy, key: $key})
USING INDEX SEEK x:GraphKB(uid)
DETACH DELETE x
