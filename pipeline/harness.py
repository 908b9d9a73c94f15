"""What a worker process runs: Beam's harness, tuned for blocks of a corpus.

`main` is the `verbclasses-worker` command, which a cluster with no Docker starts by itself.
"""

import argparse
import gc
from collections.abc import Mapping

import grpc
import pyarrow as pa
from apache_beam.portability.api import beam_provision_api_pb2, beam_provision_api_pb2_grpc
from apache_beam.runners.worker.sdk_worker_main import create_harness
from google.protobuf import json_format, text_format

from verbclasses.core.memory import keep_freed_memory


def harness_settings(worker: str, info: beam_provision_api_pb2.ProvisionInfo) -> dict[str, str]:
    """The variables that Beam's own container would set."""
    settings = {
        "WORKER_ID": worker,
        "PIPELINE_OPTIONS": json_format.MessageToJson(info.pipeline_options),
        "RUNNER_CAPABILITIES": " ".join(info.runner_capabilities),
    }
    for service, endpoint in ("CONTROL", info.control_endpoint), ("LOGGING", info.logging_endpoint):
        if endpoint.url:
            settings[f"{service}_API_SERVICE_DESCRIPTOR"] = text_format.MessageToString(endpoint)
    return settings


def serve(settings: Mapping[str, str]) -> None:
    # Collections would scan all that was imported, and in a fork copy its pages.
    gc.freeze()
    pa.set_cpu_count(1)
    keep_freed_memory()
    pa.set_memory_pool(pa.system_memory_pool())  # one heap with NumPy
    _, harness, _ = create_harness(settings)
    harness.run()


def main() -> None:
    parser = argparse.ArgumentParser(description="A worker for --environment_type=PROCESS.")
    parser.add_argument("--id", required=True)
    parser.add_argument("--provision_endpoint", required=True)
    arguments, _ = parser.parse_known_args()  # some runners repeat what provisioning will tell
    with grpc.insecure_channel(arguments.provision_endpoint) as channel:
        response = beam_provision_api_pb2_grpc.ProvisionServiceStub(channel).GetProvisionInfo(
            beam_provision_api_pb2.GetProvisionInfoRequest(), metadata=[("worker_id", arguments.id)]
        )
    serve(harness_settings(arguments.id, response.info))
