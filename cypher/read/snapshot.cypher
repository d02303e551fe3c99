// Every term that had entered the tree by a revision, and the day on which it left if it is out.
// With an id in $only, that term alone.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WHERE $only IS NULL OR t.id = $only
WITH t, head(COLLECT {
  MATCH (t)-[m:READING]->() WHERE m.revision <= $revision AND m.status <> 'absent'
  RETURN m.revision ORDER BY m.revision DESC LIMIT 1
}) AS present
WHERE present IS NOT NULL OR t.id = $root
RETURN t.id AS id, t.name AS name, t.aliases AS aliases, head(COLLECT {
  MATCH (t)-[m:READING]->() WHERE present < m.revision <= $revision
  RETURN m.as_of ORDER BY m.revision LIMIT 1
}) AS ended
