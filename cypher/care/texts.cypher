// Of one page of documents, the words of those that are within some slots, or of the others.
UNWIND $nodes AS node
MATCH (d:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK d:GraphKB(uid)
WHERE (d.slot IN $slots) = $within
RETURN collect(d.title + '\n\n' + d.text) AS rows
