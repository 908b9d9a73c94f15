import os
import signal
import subprocess
import sys
from pathlib import Path

import apache_beam as beam
import pytest
from apache_beam.options.pipeline_options import PipelineOptions

from tests.machine import LOOPBACK, children, is_running, listening_addresses, wait_for
from tests.parses import OPEN
from verbclasses import JobError
from verbclasses.pipeline.failures import plain_failures
from verbclasses.pipeline.local_runner import run_locally


def run(function, processes=2):
    def build(pipeline):
        pipeline | beam.Create(range(4)) | beam.Map(function)

    run_locally(build, PipelineOptions([]), processes)


def test_work_is_spread_over_processes_that_end_with_the_run(tmp_path):
    run(lambda _: (tmp_path / str(os.getpid())).touch())
    workers = {int(path.name) for path in tmp_path.iterdir()}
    assert len(workers - {os.getpid()}) == 2
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_a_killed_worker_fails_the_run():
    with pytest.raises(RuntimeError, match="a worker process was killed by signal 9"):
        run(lambda _: os.kill(os.getpid(), signal.SIGKILL))


def test_a_worker_that_cannot_start_fails_the_run(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "nonsense")
    with pytest.raises(RuntimeError, match="a worker process exited"):
        run(str)


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's socket table")
def test_the_driver_listens_on_loopback_only(tmp_path):
    driver = os.getpid()

    def note_addresses(_):
        for address in listening_addresses([driver]):
            (tmp_path / address).touch()

    run(note_addresses, processes=1)
    assert [path.name for path in tmp_path.iterdir()] == [LOOPBACK]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="reads Linux's process table")
@pytest.mark.parametrize("victim", ["worker", "driver"])
def test_forked_workers_and_their_driver_end_together(write, tmp_path, victim):
    # In small blocks, this takes far longer than the test waits.
    corpus = write("a.conllu", OPEN * 100_000)
    command = [sys.executable, "-m", "verbclasses", "count", corpus, "--output", tmp_path / "out"]
    with subprocess.Popen(
        [*command, "--workers=2", "--block-bytes=1000"], stderr=subprocess.PIPE, text=True
    ) as driver:
        wait_for(lambda: listening_addresses([driver.pid]))
        workers = children(driver.pid)
        assert len(workers) == 2
        assert b"--workers=2" in Path(f"/proc/{workers[0]}/cmdline").read_bytes()  # a copy
        os.kill(workers[1] if victim == "worker" else driver.pid, signal.SIGKILL)
        _, errors = driver.communicate(timeout=60)
    if victim == "worker":
        assert errors == "Error: the pipeline failed: a worker process was killed by signal 9\n"
    wait_for(lambda: not any(map(is_running, workers)), seconds=20)


def test_a_note_after_a_workers_exception_is_not_taken_for_the_cause():
    traceback = 'Traceback (most recent call last):\n  File "a.py", line 1\n{}\nwhen serializing x'
    with pytest.raises(KeyboardInterrupt), plain_failures():
        raise RuntimeError(traceback.format("KeyboardInterrupt"))
    with pytest.raises(JobError, match=r"failed: ValueError: bad$"), plain_failures():
        raise RuntimeError(traceback.format("ValueError: bad"))
