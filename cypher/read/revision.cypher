// The revision that a run recorded under this token, if it did.
MATCH (r:GraphKB:Revision {taxonomy: $taxonomy, token: $token})
USING INDEX SEEK r:Revision(taxonomy)
RETURN r.number AS number
