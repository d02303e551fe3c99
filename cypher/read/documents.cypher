// Some properties of some documents.
UNWIND $versions AS version
MATCH (d:GraphKB {uid: $key + ':document:' + version})
USING INDEX SEEK d:GraphKB(uid)
RETURN collect([name IN $properties | toString(d[name])]) AS rows
