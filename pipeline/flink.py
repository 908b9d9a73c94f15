"""What Beam's job server does not do for a job on a Flink cluster."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

import requests
from apache_beam.options.pipeline_options import (
    FlinkRunnerOptions,
    GoogleCloudOptions,
    PipelineOptions,
)
from apache_beam.runners.portability.flink_runner import MAGIC_HOST_NAMES, FlinkRunner

from verbclasses.core.errors import JobError

_ENDED = ("FINISHED", "FAILED", "CANCELED")
_PATIENCE_SECONDS = 30


@contextmanager
def cancelled_on_failure(options: PipelineOptions) -> Iterator[None]:
    """Left alone, the job would outlive the command, and go on writing tables that nobody owns."""
    master = FlinkRunner.add_http_scheme(options.view_as(FlinkRunnerOptions).flink_master)
    if master in MAGIC_HOST_NAMES:  # Flink runs inside the job server, and ends with it
        yield
        return
    # The job server does not tell Flink's id for the job, so it gets a name of its own.
    naming = options.view_as(GoogleCloudOptions)
    naming.job_name = name = f"{naming.job_name or 'verbclasses'}-{secrets.token_hex(4)}"
    _running(master, name)  # Beam would take a minute to find that nobody answers
    try:
        yield
    except BaseException:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (jobs := _running(master, name)) and time.monotonic() < deadline:
            _call("PATCH", f"{master}/jobs/{jobs[0]}?mode=cancel")
            time.sleep(0.5)
        raise


def _running(master: str, name: str) -> list[str]:
    try:
        jobs = _call("GET", f"{master}/jobs/overview").json()["jobs"]
    except (requests.RequestException, KeyError) as error:
        raise JobError(f"Flink's REST API does not answer at {master}") from error
    return [job["jid"] for job in jobs if job["name"] == name and job["state"] not in _ENDED]


def _call(method: str, url: str) -> requests.Response:
    # The job server takes no notice of HTTP_PROXY, and both must reach the same cluster.
    direct = dict.fromkeys(["http", "https", "all"], "")
    return requests.request(method, url, proxies=direct, timeout=_PATIENCE_SECONDS)
