// Restore a node of a user's that is linked to the taxonomy.
CREATE (n)
SET n = $properties
FOREACH (label IN $labels | SET n:$(label))
RETURN elementId(n) AS id
