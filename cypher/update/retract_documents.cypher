// Withdraw every version of some documents. The mark keeps them from being loaded again.
UNWIND $rows AS slot
MATCH (d:Document {taxonomy: $taxonomy, slot: slot})
USING INDEX SEEK d:Document(taxonomy, slot)
WHERE d:GraphKB
SET d.retracted = true,
    d.status = CASE WHEN d.status IN ['waiting', 'superseded'] THEN 'superseded' ELSE 'outgoing' END
