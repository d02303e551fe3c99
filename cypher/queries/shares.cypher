// Which terms gained most of the documents between two days, against the year before?
// :param {taxonomy: 'demo', since: '2022-01-01', until: '2022-12-31', limit: 3}
MATCH (x:GraphKB:Taxonomy {uid: 'taxonomy:' + $taxonomy})
WITH coalesce(date($until), x.as_of) AS last
WITH coalesce(date($since), last - duration('P90D')) AS first, last
UNWIND [[true, first, last], [false, first - duration('P1Y'), first - duration('P1D')]] AS period
UNWIND ['counted', 'outgoing'] AS status
MATCH (d:Document {taxonomy: $taxonomy, status: status})
WHERE period[1] <= d.published <= period[2] AND d:GraphKB AND d.outside IS NULL
WITH collect(CASE WHEN period[0] THEN d END) AS now,
     collect(CASE WHEN NOT period[0] THEN d END) AS past
CALL {
  WITH now UNWIND now AS d MATCH (d)-[:MENTIONS]->(t)
  RETURN t, count(*) AS documents, 0 AS earlier
  UNION ALL
  WITH past UNWIND past AS d MATCH (d)-[:MENTIONS]->(t)
  RETURN t, 0 AS documents, count(*) AS earlier
}
WITH t, sum(documents) AS documents, sum(earlier) AS earlier,
     size(now) AS volume, size(past) AS past
WITH t, documents, CASE past WHEN 0 THEN 0.0 ELSE toFloat(earlier) * volume / past END AS expected
WHERE documents > expected AND t:GraphKB:Term AND t.status <> 'root'
RETURN t.name AS term, documents, round(expected, 1) AS expected
ORDER BY documents - expected DESC, term LIMIT $limit
