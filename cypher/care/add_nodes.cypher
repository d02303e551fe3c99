// Restore a batch of nodes of the same kind, with any labels that users gave them.
UNWIND $rows AS row
CREATE (n:GraphKB {uid: $key + ':' + row[0], taxonomy: $taxonomy})
SET n:$($kind), n += row[1]
FOREACH (label IN row[2] | SET n:$(label))
