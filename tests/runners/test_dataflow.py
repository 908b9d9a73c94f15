"""All that can be shown without reaching Dataflow."""

import json
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest

from tests.test_docs import examples

pytestmark = pytest.mark.runners

DATAFLOW = ["--runner=DataflowRunner", "--project=my-project", "--region=europe-west1"]
TEMP = "--temp_location=gs://my-bucket/tmp"
OFFLINE_COMMAND = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print("Network:", details, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(refuse)
from verbclasses.cli.commands import main
main()
"""


@pytest.fixture
def offline(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    def count(*arguments):
        command = [sys.executable, "-c", OFFLINE_COMMAND, "count", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    return count


def test_the_job_builds_with_no_network(offline):
    result = offline(
        "gs://my-bucket/corpus", "-o", "gs://my-bucket/out", *DATAFLOW, TEMP, "--dry_run"
    )
    assert result.returncode == 0, result.stderr
    folder = Path(result.stdout.strip())
    graph = json.loads((folder / "graph.json").read_text())["components"]
    names = {step.get("uniqueName", "") for step in graph["transforms"].values()}
    assert {"ReadFrames", "MergeIntoShards", "Ascend verbs", "Write classes of frames"} <= names

    [environment] = graph["environments"].values()
    assert environment["urn"] == "beam:env:docker:v1"
    staged = b"".join(b64decode(entry["rolePayload"]) for entry in environment["dependencies"])
    [wheel] = folder.glob("*.whl")
    assert wheel.name.encode() in staged
    assert b"extra_packages.txt" in staged  # which tells workers to install it


def test_the_manuals_cluster_commands_build_their_jobs(offline):
    script = examples("scale.md", "sh")[0].replace("\\\n", "")
    commands = [line.split()[2:] for line in script.splitlines() if "--runner" in line]
    assert len(commands) == 2
    for arguments in commands:
        result = offline(*arguments, "--dry_run")
        assert result.returncode == 0, result.stderr
        assert (Path(result.stdout.strip()) / "graph.json").exists()


def test_beams_own_checks_are_passed_on(offline):
    result = offline(
        "gs://b/corpus", "-o", "gs://b/out", *DATAFLOW, TEMP, "--job_name=A_B", "--dry_run=True"
    )
    assert result.returncode == 1
    assert "Invalid job_name (A_B)" in result.stderr
