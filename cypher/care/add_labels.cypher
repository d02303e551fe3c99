// Restore the labels that users gave to the Taxonomy node.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
FOREACH (label IN $rows | SET x:$(label))
