// The counted or arriving documents that answer any of some queries to the index of words.
UNWIND $queries AS words
CALL db.index.fulltext.queryNodes('graphkb_words', words) YIELD node AS d
WHERE d.uid STARTS WITH $key + ':'
  AND (d.status = 'counted' OR ($arriving AND d.status = 'waiting' AND d.published <= $as_of))
RETURN collect(DISTINCT d.version) AS rows
