"""What `contest game new` copies. It is kept as code, so that it is linted and tested."""
