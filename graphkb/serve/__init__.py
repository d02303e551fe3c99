"""The doors for people and programs that use neither the terminal nor Python."""
