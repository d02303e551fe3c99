// The files, folders and feeds that an update with no path reads.
MATCH (s:GraphKB)
USING INDEX SEEK s:GraphKB(uid)
WHERE s.uid STARTS WITH $key + ':source:'
RETURN collect([s.location, s.reading, s.seen]) AS rows
