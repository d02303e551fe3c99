// The last few readings of some terms, up to a revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WHERE t.name IN $names
RETURN collect([t.name, COLLECT {
  MATCH (t)-[m:READING]->() WHERE m.revision <= $revision
  RETURN [m.revision, toString(m.as_of), m.weight] ORDER BY m.revision DESC LIMIT $count
}]) AS rows
