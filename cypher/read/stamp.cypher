// What tells a revision from another with its number, such as one that was rolled back.
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy, number: $revision})
USING INDEX SEEK r:Revision(taxonomy)
RETURN collect(r.token) AS rows
