"""Routes, keys, limits, Server-Sent Events and the static pages."""
