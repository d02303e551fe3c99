// The number and the date of each revision.
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy})
USING INDEX SEEK r:Revision(taxonomy)
WITH r ORDER BY r.number
RETURN collect([r.number, toString(r.as_of)]) AS rows
