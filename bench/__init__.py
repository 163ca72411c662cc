"""Times the product beside a peer, row by row, in one run. See docs/speed.md."""
