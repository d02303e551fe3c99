// For each of some nodes of users, the one that has its values for a unique key.
MATCH (n) WHERE $label IN labels(n)
WITH n, [name IN $names | n[name]] AS key
UNWIND [at IN range(0, size($rows) - 1) WHERE [name IN $names | $rows[at][name]] = key] AS at
RETURN at, collect(elementId(n)) AS found
