// The titles of those versions that format 1 stored. One that is purged and kept out has none.
UNWIND $versions AS version
MATCH (d:GraphKB {uid: $key + ':document:' + version})
USING INDEX SEEK d:GraphKB(uid)
WHERE d.from_format_1
RETURN collect([version, CASE WHEN d.retracted AND d.text = '' THEN null ELSE d.title END]) AS rows
