// For each row, a few documents up to a day that mention any of some terms. Those since another
// day come first, the ones that dwell on a term before the others, and then the newest.
UNWIND range(0, size($rows) - 1) AS n
WITH n, $rows[n] AS row
WITH n, COLLECT {
  UNWIND row.terms AS term
  MATCH (start:GraphKB {uid: $key + ':term:' + term})<-[m:MENTIONS]-(d:GraphKB)
  USING INDEX SEEK start:GraphKB(uid)
  WHERE d.published <= row.until
  WITH d, max(CASE WHEN d.published >= row.since THEN m.count ELSE 0 END) AS count
  RETURN d.version ORDER BY count DESC, d.published DESC, d.version LIMIT $most
} AS versions
RETURN collect([n, versions]) AS rows
