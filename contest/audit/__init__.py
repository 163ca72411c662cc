"""Verifying a log that may have been tampered with: its chain, its records and its rules."""
