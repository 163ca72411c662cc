"""Backups: a log with what its export lacks, which is the secret, the pupils' names and files."""
