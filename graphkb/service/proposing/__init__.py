"""Finds what the documents suggest for a taxonomy that a person keeps, and settles it."""
