// Of one page of documents, erase the words and places of some, and every quote from them.
UNWIND $rows AS node
MATCH (d:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK d:GraphKB(uid)
WHERE d.slot IN $slots AND d.status = 'superseded'
SET d.text = '', d.title = '', d.url = '', d.file = '', d.line = null, d.findings = null,
    d.leads = null, d.indexed_words = null
FOREACH (e IN [(e)-[:FROM]->(d) WHERE e:GraphKB | e] | SET e.text = '')
