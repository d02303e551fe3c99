// Format 2 keeps each decayed sum once, at the taxonomy's date.
MATCH (x:GraphKB {uid: 'taxonomy:' + $taxonomy})
USING INDEX SEEK x:GraphKB(uid)
FOREACH (c IN COLLECT { MATCH (c:GraphKB:Claim {taxonomy: $taxonomy}) RETURN c } |
  FOREACH (left IN CASE WHEN c.votes > 0 THEN [c.support_then * coalesce(
      0.5 ^ (duration.inDays(c.last_stated, x.as_of).days / x.half_life_days), 1)] ELSE [] END |
    SET c.support = CASE WHEN left < $faintest THEN $faintest ELSE left END)
  SET c.support_then = null)
FOREACH (t IN COLLECT { MATCH (t:GraphKB:Term {taxonomy: $taxonomy}) RETURN t } |
  SET t.mentions_then = null)
