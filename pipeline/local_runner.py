"""Runs a pipeline on this machine. All use of the FnApiRunner's internals is kept here.

`DirectRunner` would download a binary, so its offline engine, the FnApiRunner, is used directly.
As it comes, that engine listens on every network interface, starts its workers through a shell,
waits for ever if one dies, and shows no metrics until the end. This module mends all four.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any
from unittest.mock import patch

import apache_beam as beam
import grpc
from apache_beam.metrics import monitoring_infos
from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions
from apache_beam.portability.api import beam_fn_api_pb2, beam_provision_api_pb2
from apache_beam.runners.portability.fn_api_runner import fn_runner, worker_handlers
from apache_beam.runners.portability.portable_runner import JobServiceHandle
from apache_beam.transforms import environments

from verbclasses.pipeline.harness import harness_settings
from verbclasses.pipeline.loopback import on_loopback
from verbclasses.pipeline.worker import Worker

type Watcher = Callable[[Mapping[str, int]], None]

_WORKER_URN = "verbclasses:env:worker_process:v1"
_POLL_SECONDS = 0.25
# The patches below are global while they last.
_one_at_a_time = threading.Lock()
_workers: list[Worker] = []
_deaths: list[str] = []  # in order, of the workers that the runner did not stop


def run_locally(
    build: Callable[[beam.Pipeline], None],
    options: PipelineOptions,
    processes: int,
    watcher: Watcher | None = None,
    fork: bool = False,
) -> None:
    """With no `processes`, runs in this one. `watcher` is given the counters as they grow."""
    direct = options.view_as(DirectOptions)
    direct.direct_num_workers, direct.direct_running_mode = max(processes, 1), None
    encoded = JobServiceHandle.encode_pipeline_options(options.get_all_options(drop_default=True))
    runner = fn_runner.FnApiRunner(
        default_environment=_WorkerEnvironment() if processes else None,
        provision_info=fn_runner.ExtendedProvisionInfo(
            beam_provision_api_pb2.ProvisionInfo(pipeline_options=encoded)
        ),
        progress_request_frequency=_POLL_SECONDS if watcher and processes else None,
    )
    pipeline = beam.Pipeline(runner, options)
    build(pipeline)
    with _one_at_a_time, ExitStack() as patches:
        _deaths.clear()
        _workers[:] = (patches.enter_context(closing(Worker(fork))) for _ in range(processes))
        patches.enter_context(on_loopback(worker_handlers))
        if watcher:
            requester = partial(_request_progress, fn_runner.ProgressRequester, {}, watcher)
            patches.enter_context(patch.object(fn_runner, "ProgressRequester", requester))
        try:
            result = runner.run_pipeline(pipeline, options)
        except Exception as error:
            if _deaths:  # the runner may have met a broken channel first
                raise RuntimeError(_deaths[0]) from error
            raise
    if watcher:
        watcher(_counters(result.monitoring_infos()))


def _request_progress(
    requester: Callable[..., Any],
    by_bundle: dict[str, Counter[str]],
    watcher: Watcher,
    worker: Any,
    bundle: str,
    seconds: float | None,
) -> Any:
    def update(progress: beam_fn_api_pb2.ProcessBundleProgressResponse) -> None:
        # A bundle that has just ended answers with nothing.
        by_bundle[bundle] = by_bundle.get(bundle, Counter()) | _counters(progress.monitoring_infos)
        watcher(sum(list(by_bundle.values()), Counter()))

    return requester(worker, bundle, seconds, update)


def _counters(infos: Any) -> Counter[str]:
    counters: Counter[str] = Counter()
    for info in infos:
        if info.urn == monitoring_infos.USER_COUNTER_URN:
            name = info.labels[monitoring_infos.NAME_LABEL]
            counters[name] += monitoring_infos.extract_counter_value(info)
    return counters


class _WorkerEnvironment(environments.Environment):
    def to_runner_api_parameter(self, context: Any) -> tuple[str, bytes]:
        return _WORKER_URN, b""


@worker_handlers.WorkerHandler.register_environment(_WORKER_URN, bytes)
class _WorkerProcess(worker_handlers.GrpcWorkerHandler):
    def __init__(self, payload: bytes, state: Any, provision_info: Any, server: Any) -> None:
        super().__init__(state, provision_info, server)
        self._closing = threading.Event()
        # Both streams break when the worker ends, which `_watch` reports better than a traceback.
        set_control, set_data = self.control_conn.set_input, self.data_conn.set_inputs
        self.control_conn.set_input = lambda responses: set_control(_until_broken(responses))
        self.data_conn.set_inputs = lambda elements: set_data(_until_broken(elements))

    def host_from_worker(self) -> str:
        return "127.0.0.1"

    def start_worker(self) -> None:
        info = beam_provision_api_pb2.ProvisionInfo(
            pipeline_options=self.provision_info.provision_info.pipeline_options,
            control_endpoint={"url": self.control_address},
        )
        self._worker = next(worker for worker in _workers if not worker.has_begun)
        self._worker.begin(harness_settings(self.worker_id, info))
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        """Once the worker is gone, ends the others and fails every request that waits for it."""
        ending = f"a worker process {self._worker.wait()}"
        if not self._worker.is_stopped:
            _deaths.append(ending)
            for worker in _workers:
                worker.stop()
        response = beam_fn_api_pb2.InstructionResponse(error=ending)
        while True:
            for future in list(self.control_conn._futures_by_id.values()):
                future.set(response)
            if self._closing.wait(_POLL_SECONDS):
                return

    def close(self) -> None:
        self._worker.stop()
        self._closing.set()
        super().close()

    def stop_worker(self) -> None:
        """Done in `close`, before Beam waits for the connections to end."""


def _until_broken(responses: Iterator[Any]) -> Iterator[Any]:
    with suppress(grpc.RpcError):
        yield from responses
