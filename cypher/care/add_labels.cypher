// Restore the labels that users gave to the Taxonomy node.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
FOREACH (label IN $rows | SET x:$(label))
