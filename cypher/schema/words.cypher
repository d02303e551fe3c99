// Finds the documents that hold some words, for a term that has just entered.
CREATE FULLTEXT INDEX graphkb_words IF NOT EXISTS FOR (n:GraphKB) ON EACH [n.indexed_words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}}
