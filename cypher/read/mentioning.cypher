// For each row, a few documents that counted at a revision and mention any of some terms.
// Those that mention the parent too come first, then those that dwell on a term, then the newest.
UNWIND range(0, size($rows) - 1) AS n
WITH n, $rows[n] AS row
MATCH (r:GraphKB {uid: $key + ':revision:' + toString(row.revision)})
USING INDEX SEEK r:GraphKB(uid)
MATCH (p:GraphKB {uid: $key + ':term:' + row.parent})
USING INDEX SEEK p:GraphKB(uid)
WITH n, COLLECT {
  UNWIND row.terms AS term
  MATCH (start:GraphKB {uid: $key + ':term:' + term})<-[m:MENTIONS]-(d:GraphKB)
  USING INDEX SEEK start:GraphKB(uid)
  WHERE d.published <= r.as_of AND coalesce(d.from_revision, 0) <= r.number
    AND d.status = 'counted'
  WITH d, max(m.count) AS count
  RETURN d.version
  ORDER BY EXISTS { (d)-[:MENTIONS]->(p) } DESC, count > 1 DESC, d.published DESC, d.version
  LIMIT $most
} AS versions
RETURN collect([n, versions]) AS rows
