// The terms with just this name, the one in the vocabulary first.
MATCH (t:GraphKB:Term {taxonomy: $taxonomy, name: $term})
USING INDEX SEEK t:Term(taxonomy, name)
RETURN t.id AS id, t.aliases AS aliases, coalesce(t.retired, false) AS retired
ORDER BY retired, id
