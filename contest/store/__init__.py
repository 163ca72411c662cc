"""What Redis holds for a contest besides its log, and the way to each contest's log."""
