"""Runs a pipeline on Flink, Dataflow or another of Beam's runners, and waits for it."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import SetupOptions, StandardOptions, TestOptions
from apache_beam.portability.api import beam_job_api_pb2
from apache_beam.runners.portability.job_server import StopOnExitJobServer, SubprocessJobServer
from apache_beam.runners.portability.portable_runner import PortableRunner
from apache_beam.runners.runner import PipelineState, create_runner
from apache_beam.runners.worker import worker_pool_main
from google.protobuf import json_format

from verbclasses.core.errors import JobError, VerbclassesError
from verbclasses.pipeline.flink import cancelled_on_failure
from verbclasses.pipeline.loopback import on_loopback
from verbclasses.pipeline.options import DATAFLOW, FLINK, LOCAL, BeamOptions
from verbclasses.pipeline.package import build_wheel

type Build = Callable[[beam.Pipeline], None]

_GRAPH_FILE = "graph.json"


def run_remotely(build: Build, options: BeamOptions) -> None:
    with ExitStack() as stack:
        staging = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if options.runner == FLINK:
            stack.enter_context(cancelled_on_failure(options.parsed))
        pipeline = _pipeline(build, options, staging)
        if isinstance(pipeline.runner, PortableRunner):
            _mind_job_server(pipeline.runner, options, stack)
        else:
            options.confirm()
        with on_loopback(worker_pool_main):
            result = pipeline.run()
        try:
            state = result.wait_until_finish()
        except KeyboardInterrupt:
            with suppress(grpc.RpcError):  # Ctrl-C reaches a job server too
                result.cancel()
            raise
    if state != PipelineState.DONE:
        raise JobError(f"the job ended in the state {state}")


def rehearse(build: Build, options: BeamOptions, folder: Path) -> None:
    """Leaves in `folder` the graph and the package that a run would submit."""
    options.parsed.view_as(TestOptions).dry_run = True
    pipeline = _pipeline(build, options, folder)
    if options.runner == DATAFLOW:
        graph = pipeline.run().job.proto_pipeline
    else:
        # Other runners take no notice of `dry_run`, and would start the job.
        graph = pipeline.to_runner_api()
        if options.unconfirmed:
            names = ", ".join(options.unconfirmed)
            raise VerbclassesError(f"no such option, unless the job server has it: {names}")
    (folder / _GRAPH_FILE).write_text(json_format.MessageToJson(graph))


def _pipeline(build: Build, options: BeamOptions, staging: Path) -> beam.Pipeline:
    setup = options.parsed.view_as(SetupOptions)
    setup.extra_packages = [*(setup.extra_packages or ()), str(build_wheel(staging))]
    name = options.parsed.view_as(StandardOptions).runner
    pipeline = beam.Pipeline(
        create_runner("FnApiRunner" if options.runner == LOCAL else name), options.parsed
    )
    build(pipeline)
    return pipeline


def _mind_job_server(runner: PortableRunner, options: BeamOptions, stack: ExitStack) -> None:
    """Asks it which options it has, and stops it with the run if Beam started it for the run."""
    default_server, make_handle = runner.default_job_server, runner.create_job_service_handle

    def stopped_server(parsed: Any) -> Any:
        server = default_server(parsed)
        if isinstance(server, StopOnExitJobServer):
            server = server._job_server  # the wrapper would take over SIGINT for good
            stack.callback(_stop, server)
        return server

    def checked_handle(service: Any, parsed: Any) -> Any:
        if options.unconfirmed:
            request = beam_job_api_pb2.DescribePipelineOptionsRequest()
            offered = service.DescribePipelineOptions(request).options
            options.confirm({option.name for option in offered})
        return make_handle(service, parsed)

    runner.default_job_server, runner.create_job_service_handle = stopped_server, checked_handle


def _stop(server: SubprocessJobServer) -> None:
    if server._server:  # else it failed before it started
        server.stop()
