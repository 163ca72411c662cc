"""All that the core knows of a game, and how it finds the installed ones."""
