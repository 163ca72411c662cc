"""An HTTP client for stations and dashboards."""

from contest.client.client import Client, NoAnswerError, RejectedError

__all__ = ["Client", "NoAnswerError", "RejectedError"]
