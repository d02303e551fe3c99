// Remove the bytes that filled a transaction log.
MATCH (n:GraphKB {uid: 'filler'})
USING INDEX SEEK n:GraphKB(uid)
DELETE n
