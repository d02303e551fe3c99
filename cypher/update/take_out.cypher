// Stop counting replaced documents. Their evidence stays readable for earlier revisions.
UNWIND $rows AS version
MATCH (d:GraphKB {uid: $key + ':document:' + version})
USING INDEX SEEK d:GraphKB(uid)
SET d.status = 'superseded', d.findings = null, d.leads = null, d.indexed_words = null,
    d.read_with = null, d.matched_with = null
