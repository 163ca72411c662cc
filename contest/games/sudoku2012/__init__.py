"""Pieces, sheets and scoring. Knows nothing of time, desks or Redis."""
