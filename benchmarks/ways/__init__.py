"""What `doors.py` times. Each module has `cells`, and `wanted` for the rows that must be there."""
