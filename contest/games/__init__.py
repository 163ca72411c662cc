"""The games that can be played with the pieces that solved problems earn."""
