// Writers take turns: a write to the Taxonomy node holds its lock until the transaction ends.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
SET x.written_at = datetime()
RETURN properties(x) AS properties
