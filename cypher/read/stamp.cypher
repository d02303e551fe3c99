// What tells a revision from another with its number, such as one that was rolled back.
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy, number: $revision})
RETURN collect(r.token) AS rows
