// All that was ever said about each claim that became an edge, newest first.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy})-[:IS_A|WAS_A|ALSO_A]->(p:GraphKB)
USING INDEX SEEK t:Term(taxonomy)
WITH DISTINCT t, p
MATCH (c:GraphKB {uid: $key + ':claim:' + t.id + ':' + p.id})
USING INDEX SEEK c:GraphKB(uid)
MATCH (c)<-[:ABOUT]-(e:Evidence)-[:FROM]->(d:Document)
WITH t, p, e, d
ORDER BY e.date IS NULL, e.date DESC, d.published DESC, d.source, d.id, e.text, e.stance,
         e.from_revision, e.uid
RETURN collect([
  t.id, p.id, e.from_revision, e.to_revision, toString(e.date), e.precision, e.stance, e.text,
  toString(nullIf(d.published, date('0001-01-01'))), d.source, d.id, d.title, d.url, d.outside
]) AS rows
