// Finds a term by its name.
CREATE INDEX graphkb_names IF NOT EXISTS FOR (n:Term) ON (n.taxonomy, n.name)
