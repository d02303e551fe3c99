// The ids of the terms that had entered the tree by a revision.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
WHERE EXISTS { (t)-[m:READING]->() WHERE m.revision <= $revision AND m.status <> 'absent' }
RETURN collect(t.id) AS rows
