// Each term with its edges, past and present, and its last reading.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})
USING INDEX SEEK t:Term(taxonomy)
RETURN collect(t {
  .id, .name, .status, .documents,
  edges: COLLECT {
    MATCH (t)-[e:IS_A|WAS_A]->(p:GraphKB:Term {taxonomy: $taxonomy})
    RETURN e {.from_revision, .to_revision, .weight, .confidence, .basis, parent: p.id,
              current: type(e) = 'IS_A', valid_from: toString(e.valid_from),
              valid_to: toString(e.valid_to)}
  },
  also: COLLECT {
    MATCH (t)-[e:ALSO_A]->(p:GraphKB:Term {taxonomy: $taxonomy})
    RETURN e {.from_revision, .to_revision, parent: p.id, current: e.to_revision IS NULL,
              valid_from: toString(e.valid_from), valid_to: toString(e.valid_to)}
  },
  reading: head(COLLECT {
    MATCH (t)-[m:READING]->(:GraphKB)
    WITH m ORDER BY m.revision DESC LIMIT 1
    RETURN m {.status, .weight, .confidence, .basis, as_of: toString(m.as_of)}
  })
}) AS rows
