// Add terms or bring them up to date. A term enters the tree when it is first mentioned.
UNWIND $rows AS row
MERGE (t:GraphKB {uid: $key + ':term:' + row.id})
ON CREATE SET t:Term, t.taxonomy = $taxonomy, t.status = 'absent', t.documents = 0,
              t.mentions = 0.0, t.mark = ''
SET t += row, t.retired = $retired
