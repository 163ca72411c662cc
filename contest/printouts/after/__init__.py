"""What is printed after the day, always from a verified replay of the log."""
