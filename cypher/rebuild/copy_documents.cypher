// Copy one batch of another taxonomy's documents, as not yet read.
MATCH (old:GraphKB) WHERE old.uid STARTS WITH $from + ':document:' AND old.uid > $after
WITH old ORDER BY old.uid LIMIT $batch
CREATE (d:GraphKB:Document)
SET d = old {.source, .id, .slot, .version, .published, .precision, .title, .url, .text, .file,
             .line, .retracted, .outside,
             uid: $key + ':document:' + old.version, taxonomy: $taxonomy,
             status: CASE WHEN old.status IN ['outgoing', 'superseded'] THEN 'superseded'
                          ELSE 'waiting' END}
RETURN max(old.uid) AS last
