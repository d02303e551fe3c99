// The two terms of a claim, or of the claim that some evidence is about.
MATCH (start:GraphKB {uid: $old + ':' + $node})-[:ABOUT*0..1]->(c:GraphKB:Claim)
USING INDEX SEEK start:GraphKB(uid)
RETURN collect([c.child, c.parent]) AS rows
