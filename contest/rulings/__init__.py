"""Turns what the chief means into commands, for the console and the command line alike."""
