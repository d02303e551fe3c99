// Store the shards of the counts that documents changed.
UNWIND $rows AS row
MERGE (n:GraphKB {uid: $key + ':counts:' + row[0]})
ON CREATE SET n:Counts, n.taxonomy = $taxonomy
SET n.records = row[1]
