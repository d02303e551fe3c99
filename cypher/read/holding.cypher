// The counted documents that answer any of some queries to the index of words.
UNWIND $queries AS words
CALL db.index.fulltext.queryNodes('graphkb_words', words) YIELD node AS d
WHERE d.uid STARTS WITH $key + ':' AND d.status = 'counted'
RETURN collect(DISTINCT d.version) AS rows
