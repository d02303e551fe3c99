// Mark the versions that others replace. One that was counted leaves at the next revision.
UNWIND $rows AS row
MATCH (d:Document {taxonomy: $taxonomy, slot: row.slot})
USING INDEX SEEK d:Document(taxonomy, slot)
WHERE d.version <> row.version AND d.status IN ['waiting', 'counted'] AND d:GraphKB
SET d.status = CASE d.status WHEN 'waiting' THEN 'superseded' ELSE 'outgoing' END
