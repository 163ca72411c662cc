"""For the author of a game: a package to start from, a way to try moves, and the checks."""
