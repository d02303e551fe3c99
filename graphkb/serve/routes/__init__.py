"""The HTTP API. A route parses, calls the public API, and returns the result."""
