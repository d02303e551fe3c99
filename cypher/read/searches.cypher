// The web queries that have been answered.
MATCH (s:GraphKB) WHERE s.uid STARTS WITH $key + ':search:'
RETURN collect(s {.id, .query, .snippets, .retrieved}) AS rows
