// Let retracted documents be loaded again.
UNWIND $rows AS slot
MATCH (d:Document {taxonomy: $taxonomy, slot: slot})
USING INDEX SEEK d:Document(taxonomy, slot)
WHERE d:GraphKB
SET d.retracted = null
