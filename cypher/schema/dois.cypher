// Finds the documents with one DOI.
CREATE INDEX graphkb_dois IF NOT EXISTS FOR (n:Document) ON (n.taxonomy, n.doi)
