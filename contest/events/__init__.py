"""Commands, events and settings as structs; the codec and hash chain; the Redis log."""
