"""The terms of a new text."""
