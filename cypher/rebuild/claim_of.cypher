// The two terms of a claim, or of the claim that some evidence is about.
MATCH (:GraphKB {uid: $old + ':' + $node})-[:ABOUT*0..1]->(c:GraphKB:Claim)
RETURN collect([c.child, c.parent]) AS rows
