"""Phrases to terms: the list, discovery, decisions, ids, and what a document says of them."""
