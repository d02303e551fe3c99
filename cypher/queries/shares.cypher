// Which terms gained most of the documents between two days, against the year before?
// :param {taxonomy: 'demo', since: '2022-01-01', until: '2022-12-31', limit: 3}
MATCH (x:GraphKB:Taxonomy {uid: 'taxonomy:' + $taxonomy})
WITH coalesce(date($until), x.as_of) AS last
WITH coalesce(date($since), last - duration('P90D')) AS first, last
MATCH (d:GraphKB:Document {taxonomy: $taxonomy})
WHERE d.status IN ['counted', 'outgoing'] AND d.outside IS NULL
  AND first - duration('P1Y') <= d.published <= last
WITH first, collect(d) AS both, count(CASE WHEN d.published >= first THEN d END) AS volume
UNWIND both AS d
MATCH (d)-[:MENTIONS]->(t:GraphKB:Term) WHERE t.status <> 'root'
WITH t, volume, size(both) - volume AS past, count(*) AS mentioning,
     count(CASE WHEN d.published >= first THEN d END) AS documents
WITH t, documents,
     CASE past WHEN 0 THEN 0.0 ELSE toFloat(mentioning - documents) * volume / past END AS expected
WHERE documents > expected
RETURN t.name AS term, documents, round(expected, 1) AS expected
ORDER BY documents - expected DESC, term LIMIT $limit
