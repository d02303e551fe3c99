// The version of each current document, and whether it has been read for terms yet.
MATCH (d:Document {taxonomy: $taxonomy})
USING INDEX SEEK d:Document(taxonomy, status, published)
WHERE d.status IN ['waiting', 'counted', 'reread'] AND d.published IS NOT NULL AND d:GraphKB
  AND ($outside OR d.outside IS NULL)
RETURN collect([d.version, d.findings IS NOT NULL]) AS rows
