"""Organisers' files: the contest file, lists, grids and scripts."""
