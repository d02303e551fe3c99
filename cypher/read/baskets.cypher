// For the periods between some $ends, the earliest being 0: each set of terms that a document
// mentions, with the number of such documents. They travel fastest as text.
UNWIND range(0, size($ends) - 2) AS period
UNWIND ['counted', 'outgoing'] AS status
WITH period, status, $ends[period] AS before, $ends[period + 1] AS last
MATCH (d:Document {taxonomy: $taxonomy, status: status})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE before < d.published <= last AND d:GraphKB AND d.outside IS NULL
WITH period, [(d)-[:MENTIONS]->(t) | t] AS terms, count(*) AS documents
RETURN collect(reduce(text = period + ' ' + documents, t IN terms |
                      text + coalesce(' ' + t.id, ''))) AS rows
