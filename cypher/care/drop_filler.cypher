// Remove the bytes that filled a transaction log.
MATCH (n:GraphKB {uid: 'filler'})
DELETE n
