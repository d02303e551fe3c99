// Remember web queries that were answered. Their snippets are documents.
UNWIND $rows AS row
MERGE (s:GraphKB {uid: $key + ':search:' + row.id})
ON CREATE SET s:Search, s.taxonomy = $taxonomy, s += row
