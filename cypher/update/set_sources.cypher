// Remember files, folders and feeds, with what was read of them.
UNWIND $rows AS row
MERGE (s:GraphKB {uid: $key + ':source:' + row.id})
SET s:Source, s.taxonomy = $taxonomy, s += row.properties
