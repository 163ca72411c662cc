"""Taking, restoring, repairing and erasing. A backup is a log with what its export lacks: the
secret, the pupils' names and the organiser's files."""
