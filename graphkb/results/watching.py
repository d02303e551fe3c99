"""Documents by their terms, and terms through time."""
