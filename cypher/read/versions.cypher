// What is stored already of some incoming documents: that very version, and the current one.
UNWIND $rows AS row
OPTIONAL MATCH (same:GraphKB {uid: $key + ':document:' + row[0]})
USING INDEX SEEK same:GraphKB(uid)
WITH same, COLLECT {
  MATCH (d:Document {taxonomy: $taxonomy, slot: row[1]})
  USING INDEX SEEK d:Document(taxonomy, slot)
  WHERE d:GraphKB
  RETURN d
} AS versions
WITH same, head([d IN versions WHERE d.status IN ['waiting', 'counted']]) AS d,
     same.retracted IS NOT NULL OR any(d IN versions WHERE d.retracted IS NOT NULL) AS retracted
RETURN collect([CASE WHEN retracted THEN 'retracted' ELSE same.status END,
                d.version, d.file, toString(d.published)]) AS rows
