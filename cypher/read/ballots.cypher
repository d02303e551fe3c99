// The evidence that counts now for some claims.
UNWIND $pairs AS pair
MATCH (c:GraphKB {uid: $key + ':claim:' + pair[0] + ':' + pair[1]})
USING INDEX SEEK c:GraphKB(uid)
RETURN collect([pair, COLLECT {
  MATCH (e)-[:ABOUT]->(c) WHERE e.to_revision IS NULL
  RETURN [toString(e.published), e.document, e.fingerprint, toString(e.date), e.pattern, e.stance,
          e.outside IS NOT NULL]
}]) AS rows
