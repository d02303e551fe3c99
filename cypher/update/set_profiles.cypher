// Store the counts of the terms that documents mentioned.
UNWIND $rows AS row
MERGE (p:GraphKB {uid: $key + ':profile:' + row.id})
ON CREATE SET p:Profile, p.taxonomy = $taxonomy
SET p.counts = row.counts
