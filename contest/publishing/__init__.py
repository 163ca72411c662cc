"""The results as a static site, which needs no server and names no pupil."""
