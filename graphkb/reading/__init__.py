"""A document to its annotation, which names no term."""
