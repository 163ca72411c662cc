"""The one write path: repeat check, decide, append, publish."""
