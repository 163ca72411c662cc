"""Reading a log to settle a dispute: verifying it, judging it again, and telling what it holds."""
