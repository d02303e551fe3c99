// For each of some nodes of users, all that have exactly its labels and properties.
MATCH (n) WHERE NOT n:GraphKB AND size(labels(n)) = size($labels)
  AND all(label IN $labels WHERE label IN labels(n))
WITH n, properties(n) AS properties
UNWIND [at IN range(0, size($rows) - 1) WHERE $rows[at] = properties] AS at
RETURN at, collect(elementId(n)) AS found
