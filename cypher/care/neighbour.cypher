// A node outside the taxonomy, by its element id.
MATCH (n) WHERE elementId(n) = $id
RETURN [labels(n), properties(n)] AS rows
