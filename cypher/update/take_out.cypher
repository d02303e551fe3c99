// Stop counting replaced documents. Their evidence stays readable for earlier revisions.
// One that was only read again goes back to waiting, and so is counted anew at once.
MATCH (d:Document {taxonomy: $taxonomy})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.status IN ['outgoing', 'reread'] AND d.published IS NOT NULL AND d:GraphKB
WITH d, d.findings AS counted
SET d.status = CASE d.status WHEN 'reread' THEN 'waiting' ELSE 'superseded' END,
    d.findings = coalesce(d.new_findings, counted), d.new_findings = null
FOREACH (e IN [(e)-[:FROM]->(d) WHERE e:GraphKB AND e.to_revision IS NULL | e] |
  SET e.to_revision = $revision)
RETURN collect([d.version, toString(d.published), counted]) AS rows
