// Delete the stored TempoWordNet.
MATCH (s:GraphKB:Synset)
USING INDEX SEEK s:GraphKB(uid)
WHERE s.uid STARTS WITH 'tempo:'
DETACH DELETE s
RETURN count(s) AS deleted
