// For some terms, the last of some revisions at which each is in the tree.
UNWIND $names AS name
MATCH (t:GraphKB:Term {taxonomy: $taxonomy, name: name})
USING INDEX SEEK t:Term(taxonomy, name)
WITH name, COLLECT { MATCH (t)-[m:READING]->() RETURN m ORDER BY m.revision DESC } AS readings
UNWIND $stops AS stop
WITH name, stop WHERE head([m IN readings WHERE m.revision <= stop]).status <> 'absent'
WITH name, max(stop) AS stop
RETURN collect([name, stop]) AS rows
