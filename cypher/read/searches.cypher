// The web queries that have been answered.
MATCH (s:GraphKB)
USING INDEX SEEK s:GraphKB(uid)
WHERE s.uid STARTS WITH $key + ':search:'
RETURN collect(s {.id, .query, .snippets, .retrieved}) AS rows
