"""Jobs on a standalone Flink cluster. Tables with equal `files` have equal checksums."""

import signal
import subprocess
import sys

import pytest

import verbclasses
from tests.conftest import ROOT
from tests.machine import LOOPBACK, children, listening_addresses, wait_for
from tools.flink.cluster import free_ports, start_cluster
from verbclasses.pipeline.flink import cancelled_on_failure
from verbclasses.pipeline.options import parse_beam_options

pytestmark = pytest.mark.runners

SMALL_BLOCKS = "--block-bytes=40000"  # so that the job lasts long enough to interfere with


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with start_cluster(tmp_path_factory.mktemp("flink")) as cluster:
        yield cluster


def start_job(cluster, *arguments):
    """The command and Flink's id for its job, once every task manager is reading the corpus."""
    command = [sys.executable, "-m", "verbclasses", "count", *cluster.options, SMALL_BLOCKS]
    process = subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True)
    [job] = wait_for(lambda: jobs(cluster, "RUNNING"))
    wait_for(lambda: any(task["status"] == "RUNNING" for task in readers(cluster, job)))
    wait_for(lambda: all(children(manager.pid) for manager in cluster.task_managers))
    return process, job


def jobs(cluster, state):
    return [job["jid"] for job in cluster.ask("jobs/overview")["jobs"] if job["state"] == state]


def readers(cluster, job):
    steps = cluster.ask(f"jobs/{job}")["vertices"]
    [reading] = (step["id"] for step in steps if "CountPerInput" in step["name"])
    return cluster.ask(f"jobs/{job}/vertices/{reading}")["subtasks"]


def assert_same(folder, expected):
    tables = verbclasses.open_tables(folder)
    for field in "files", "totals", "inputs", "skipped":
        assert getattr(tables.manifest, field) == getattr(expected.manifest, field)
    for name in {file.table for file in tables.manifest.files}:
        assert tables.read(name).equals(expected.read(name))


def test_both_task_managers_count_and_all_stays_on_loopback(
    cluster, corpus, local_tables, tmp_path
):
    process, job = start_job(cluster, corpus, "--output", tmp_path, "--max_bundle_size=50")
    servers = [process, cluster.job_manager, *cluster.task_managers]
    pids = [pid for server in servers for pid in (server.pid, *children(server.pid))]
    assert listening_addresses(pids) == {LOOPBACK}
    _, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    assert_same(tmp_path, local_tables)
    busy = [task for task in readers(cluster, job) if task["metrics"]["read-records"] > 100]
    assert {task["taskmanager-id"] for task in busy} == {"task-manager-0", "task-manager-1"}


def test_an_interrupted_command_cancels_its_job(cluster, corpus, tmp_path):
    process, job = start_job(cluster, corpus, "--output", tmp_path / "out")
    process.send_signal(signal.SIGTERM)
    _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors.strip()) == (143, "Error: stopped by SIGTERM")
    assert job in jobs(cluster, "CANCELED")
    assert not list(tmp_path.glob("out/[!.]*"))


def test_flink_is_reached_directly_when_a_proxy_is_set(cluster, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{free_ports(1)[0]}")
    for name in "NO_PROXY", "no_proxy", "http_proxy":
        monkeypatch.delenv(name, raising=False)
    options = parse_beam_options(cluster.options).parsed
    with cancelled_on_failure(options):  # raises if the REST API does not answer
        assert options.get_all_options()["job_name"].startswith("verbclasses-")


def test_mistakes_are_named(cli, cluster, write, tmp_path):
    def error(code, *options):
        arguments = write("a.conllu.gz", "not an archive"), "--output", tmp_path / "out"
        failed = cli("count", *arguments, *cluster.options, *options, check=False)
        assert failed.returncode == code
        return failed.stderr

    assert error(1, "--max_bundel_size=50") == "Error: no such option: --max_bundel_size\n"
    assert "does not answer" in error(5, f"--flink_master=127.0.0.1:{free_ports(1)[0]}")
    assert "a.conllu.gz is a truncated or damaged archive" in error(
        3, "--number_of_execution_retries=0"
    )
    assert not (tmp_path / "out").exists()


def test_a_killed_task_manager_causes_no_double_counts(corpus, local_tables, tmp_path):
    with start_cluster(tmp_path) as cluster:
        process, job = start_job(cluster, corpus, "--output", tmp_path / "out")
        cluster.task_managers[1].kill()
        _, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors
        assert cluster.ask(f"jobs/{job}/exceptions")["exceptionHistory"]["entries"]
        assert {task["taskmanager-id"] for task in readers(cluster, job)} == {"task-manager-0"}
    assert_same(tmp_path / "out", local_tables)


def test_the_script(corpus, local_tables, tmp_path):
    script = ROOT / "tools" / "flink" / "cluster.py"
    subprocess.run([sys.executable, script, corpus, "--output", tmp_path], check=True, timeout=600)
    assert_same(tmp_path, local_tables)
