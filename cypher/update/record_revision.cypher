// Record the revision.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
SET x += $totals, x.as_of = $as_of, x.revision = $revision
CREATE (r:GraphKB:Revision {uid: $key + ':revision:' + toString($revision), taxonomy: $taxonomy,
                            number: $revision, as_of: $as_of, recorded_at: datetime(),
                            token: $token})
SET r += $totals
