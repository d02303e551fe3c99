// Every version of the documents with some DOIs, with enough of each to tell them apart.
UNWIND $dois AS doi
MATCH (d:Document {taxonomy: $taxonomy, doi: doi})
USING INDEX SEEK d:Document(taxonomy, doi)
WHERE d:GraphKB
RETURN collect([doi, d.outside IS NOT NULL, [d.version, d.slot, d.id], d.source, d.title,
                left(d.text, $opening), d.status IN ['waiting', 'counted']]) AS rows
