"""Everything that is printed: the pack before the day, and results and keepsakes after it."""
