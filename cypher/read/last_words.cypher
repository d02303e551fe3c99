// For each row of a child, a parent and some stances, the newest such evidence at a revision.
UNWIND range(0, size($rows) - 1) AS n
WITH n, $rows[n] AS row
WITH n, head(COLLECT {
  MATCH (start:GraphKB {uid: $key + ':term:' + row[0]})<-[:CHILD]-(c:GraphKB {parent: row[1]})
  USING INDEX SEEK start:GraphKB(uid)
  MATCH (c)<-[:ABOUT]-(e:Evidence)-[:FROM]->(d:Document)
  WHERE e.from_revision <= $revision < coalesce(e.to_revision, $revision + 1)
    AND e.stance IN row[2] AND e.text <> ''
  RETURN [e.text, d.id, d.source, toString(nullIf(d.published, date('0001-01-01'))), d.precision,
          d.title, d.url]
  ORDER BY d.outside IS NULL DESC, d.published DESC, d.source, d.id, e.text LIMIT 1
}) AS said
WHERE said IS NOT NULL
RETURN collect([n, said]) AS rows
