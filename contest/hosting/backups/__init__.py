"""Backups: a log together with what its export lacks, the secret and the pupils' names."""
