// Store documents ahead of the revision that counts them.
UNWIND $rows AS row
OPTIONAL MATCH (d:GraphKB {uid: $key + ':document:' + row.version})
USING INDEX SEEK d:GraphKB(uid)
FOREACH (_ IN CASE WHEN d IS NULL THEN [1] ELSE [] END |
  CREATE (new:GraphKB:Document)
  SET new = row {.*, uid: $key + ':document:' + row.version, taxonomy: $taxonomy,
                 status: 'waiting'})
WITH d, row WHERE d IS NOT NULL
// A version that still counts keeps what it was counted with.
WITH d, row, d.status IN ['counted', 'outgoing'] AS counted
SET d += CASE WHEN counted THEN row {.file, .line} ELSE row END,
    d.status = CASE WHEN counted THEN 'counted' ELSE 'waiting' END
