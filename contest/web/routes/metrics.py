"""`/metrics`, for Prometheus.

How many commands arrive, and how they fare, is play: hidden standings and the freeze keep that
from the public. So does the time that this process spends. Those figures need the operator's key.
"""

import asyncio
import hmac
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response

from contest.errors import ContestError
from contest.store.jobs import waiting_jobs
from contest.web.endpoint import RootEndpoint
from contest.web.replies import HttpError
from contest.web.request import key_of_request
from contest.web.service import Service

TEXT = "text/plain; version=0.0.4; charset=utf-8"
_WITHHELD = b"# Figures that tell of play need the key in CONTEST_METRICS_KEY.\n"


class _Snapshot(Collector):
    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._metrics = list(metrics)

    def collect(self) -> Iterable[Metric]:
        return self._metrics


async def get_metrics(request: Request, service: Service) -> Response:
    """This process's figures. Those that tell of play need the server's metrics key."""
    given, wanted = key_of_request(request), service.settings.metrics_key
    if given is None:
        body = _WITHHELD + generate_latest(_Snapshot([_subscribers(service)]))
    elif wanted and hmac.compare_digest(given.encode("latin-1"), wanted.encode()):
        jobs = await asyncio.to_thread(_job_metrics, service.settings.jobs_url)
        body = generate_latest(_Snapshot([*_process_metrics(service), *jobs]))
    else:
        raise HttpError(401, "unauthorized", "This is not the server's metrics key.")
    return Response(body, headers={"Cache-Control": "no-store"}, media_type=TEXT)


def _subscribers(service: Service) -> Metric:
    family = GaugeMetricFamily("contest_subscribers", "Open streams.", labels=["key"])
    family.add_metric(["yes"], service.keyed_streams.taken)
    family.add_metric(["no"], service.keyless_streams.taken)
    return family


def _process_metrics(service: Service) -> Iterator[Metric]:
    metrics, contests = service.metrics, service.contests.values()
    yield _counters("commands", "Commands answered with an outcome.", "outcome", metrics.commands)
    yield _counters("errors", "Requests answered with an error.", "code", metrics.failures)
    yield from metrics.append_time.collect()
    yield from metrics.lag.collect()
    silence_s = max((time.monotonic() - each.log.answered_at for each in contests), default=0)
    yield GaugeMetricFamily(
        "contest_log_silence_seconds", "Longest time since a contest's log answered.", silence_s
    )
    yield GaugeMetricFamily("contest_open_contests", "Contests held in memory.", len(contests))
    yield _subscribers(service)
    yield from PROCESS_COLLECTOR.collect()


def _counters(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(f"contest_{name}", meaning, labels=[label])
    for value, count in sorted(counts.items()):
        family.add_metric([str(value)], count)
    return family


def _job_metrics(jobs_url: str) -> list[Metric]:
    """None while the jobs' Redis cannot be reached: a gap, not a false zero."""
    with suppress(ContestError):
        count, age_s = waiting_jobs(jobs_url)
        return [
            GaugeMetricFamily("contest_jobs_waiting", "Jobs in the queues.", count),
            GaugeMetricFamily("contest_job_age_seconds", "Wait of the oldest job.", age_s),
        ]
    return []


ENDPOINTS = [RootEndpoint("/metrics", get_metrics, "text/plain")]
