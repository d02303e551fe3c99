// Copy one batch of another taxonomy's documents, as not yet read.
UNWIND $nodes AS node
MATCH (old:GraphKB {uid: $from + ':' + node})
USING INDEX SEEK old:GraphKB(uid)
CREATE (d:GraphKB:Document)
SET d = old {.source, .id, .slot, .version, .published, .precision, .title, .url, .text, .file,
             .line, .retracted, .outside, .from_format_1, .doi,
             uid: $key + ':document:' + old.version, taxonomy: $taxonomy,
             status: CASE WHEN old.status IN ['outgoing', 'superseded'] THEN 'superseded'
                          ELSE 'waiting' END}
