"""All Redis I/O: each contest's log, what is kept beside it, and the job queues."""
