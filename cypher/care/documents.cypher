// One page of a taxonomy's documents, each with its mentions and the evidence that counts now.
UNWIND $nodes AS node
MATCH (d:GraphKB {uid: $key + ':' + node})
USING INDEX SEEK d:GraphKB(uid)
RETURN collect([substring(d.uid, size($key + ':document:')), d {
  .id, .slot, .status, .findings, published: toString(d.published), has_text: d.text IS NOT NULL,
  mentions: [(d)-[m:MENTIONS]->(t:GraphKB {taxonomy: $taxonomy}) | [t.id, m.count]],
  evidence: COLLECT {
    MATCH (d)<-[:FROM]-(e:GraphKB)-[:ABOUT]->(c:GraphKB) WHERE e.to_revision IS NULL
    RETURN [c.child, c.parent, e.pattern, e.stance, e.text,
            coalesce(toString(e.date), '0001-01-01')]
  }
}]) AS rows
