// The children that stood highest for longest, each with its ranks by weight at some revisions.
MATCH (start:GraphKB:Term {taxonomy: $taxonomy, name: $term})<-[e:IS_A|WAS_A]-(t:GraphKB)
USING INDEX SEEK start:Term(taxonomy, name)
WITH t.name AS name, e.from_revision AS first, e.to_revision AS last, COLLECT {
  MATCH (t)-[m:READING]->() RETURN [m.revision, m.as_of, m.weight] ORDER BY m.revision DESC
} AS readings
UNWIND [stop IN $stops WHERE first <= stop[0] < coalesce(last, stop[0] + 1)] AS stop
WITH name, stop, head([m IN readings WHERE m[0] <= stop[0]]) AS m
WITH name, stop[0] AS stop,
     m[2] * coalesce(0.5 ^ (duration.inDays(m[1], stop[1]).days / $half_life), 1) AS weight
ORDER BY weight DESC, name
WITH stop, collect(name) AS names
UNWIND range(1, size(names)) AS rank
WITH names[rank - 1] AS name, collect([stop, rank]) AS ranks, sum(rank ^ -2) AS merit
ORDER BY merit DESC, name LIMIT $most
RETURN collect([name, ranks]) AS rows
