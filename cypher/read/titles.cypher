// The titles of those versions that are stored. One that was purged and is kept out has none.
UNWIND $versions AS version
MATCH (d:GraphKB {uid: $key + ':document:' + version})
RETURN collect([version, CASE WHEN d.retracted AND d.text = '' THEN null ELSE d.title END]) AS rows
