// The documents with some ids, or of one source, or both.
MATCH (d:GraphKB)
USING INDEX SEEK d:GraphKB(uid)
WHERE d.uid STARTS WITH $key + ':document:'
  AND ($ids = [] OR d.id IN $ids) AND ($source IS NULL OR d.source = $source)
RETURN collect(DISTINCT [d.id, d.source, d.slot]) AS rows
