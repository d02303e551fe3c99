// Each claim's facts, the mark of its score, and if that is asked for the score itself.
MATCH (c:GraphKB:Claim {taxonomy: $taxonomy})
USING INDEX SEEK c:Claim(taxonomy)
WITH c, c.names AS names, c.confidence AS confidence,
     c.votes + c.doubts > 0 OR c.outside IS NOT NULL AS spoken_of
WHERE spoken_of OR names IS NOT NULL OR confidence IS NOT NULL
RETURN collect([
  c.child, c.parent, names, CASE WHEN confidence IS NOT NULL THEN coalesce(c.mark, -1) END,
  confidence IS NOT NULL AND c.eligible,
  CASE WHEN spoken_of OR c.support > 0 THEN
    [c.votes, c.support, toString(c.last_stated), c.denied, c.patterns, toString(c.last_published),
     c.doubts, [day IN coalesce(c.outside, []) | toString(day)]] END,
  CASE WHEN $scores AND confidence IS NOT NULL THEN
    [CASE WHEN spoken_of THEN coalesce(c.signals, c.hundredths) ELSE [] END, c.veto, confidence,
     c.basis, coalesce(c.share, confidence)] END
]) AS rows
