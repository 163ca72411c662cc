"""rq's jobs, the timer that queues them, and the processes that run them. Internal."""
