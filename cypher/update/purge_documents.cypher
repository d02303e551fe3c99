// Erase the words of documents that no longer count, and every quote from them.
UNWIND $rows AS slot
MATCH (d:Document {taxonomy: $taxonomy, slot: slot, status: 'superseded'})
USING INDEX SEEK d:Document(taxonomy, slot)
WHERE d:GraphKB
SET d.text = '', d.title = '', d.findings = null, d.leads = null, d.indexed_words = null
FOREACH (e IN [(e)-[:FROM]->(d) WHERE e:GraphKB | e] | SET e.text = '')
