"""Real faults. After each, the old tables are whole, nothing runs on, and a rerun succeeds."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import verbclasses
from tests.folders import assert_same, snapshot, stored, summary
from tests.machine import children, is_running, wait_for
from tests.parses import LEAVE, OPEN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's process table")

COMMAND = [sys.executable, "-m", "verbclasses"]
# Forks a run for each number on its input, and kills it just before that change to the folder.
KILLER = """
import os, signal, sys
import verbclasses.pipeline.job, verbclasses.api.runs
from verbclasses.cli.commands import main

def kill_in_time(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.rmdir") and sys.argv[-1] in str(arguments[0]):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)

for line in sys.stdin:
    if not (child := os.fork()):
        left = int(line)
        sys.addaudithook(kill_in_time)
        main()
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


def test_a_driver_killed_before_any_change_to_the_folder(tmp_path):
    corpus, start, output = tmp_path / "a.frames", tmp_path / "start", tmp_path / "out"
    options = {"method": "iterative"}
    for verbs in ["go"], ["go", "be"]:
        corpus.write_text("".join(f"{verb} subj\n" for verb in verbs))
        old = verbclasses.run(corpus, start, **options).tables.manifest
    corpus.write_text("go subj\nbe subj\nsit subj*he\n")
    shutil.copytree(start, tmp_path / "whole")
    new = verbclasses.run(corpus, tmp_path / "whole", **options).tables
    tidy = len(snapshot(tmp_path / "whole"))
    copies = [(folder / "clusters.tsv").read_bytes() for folder in (start, tmp_path / "whole")]

    arguments = "run", corpus, "--method=iterative", "--quiet", "--output", output
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    found = []
    with subprocess.Popen([sys.executable, "-c", KILLER, *arguments], **pipes) as killer:
        for point in range(99):
            shutil.rmtree(output, ignore_errors=True)
            shutil.copytree(start, output)
            print(point, file=killer.stdin, flush=True)
            if not (code := int(killer.stdout.readline())):
                break
            assert code == -signal.SIGKILL
            left = verbclasses.open_tables(output)
            assert left.find_run_faults() == []
            found.append([old.checksums, new.manifest.checksums].index(left.manifest.checksums))
            assert (output / "clusters.tsv").read_bytes() in copies[: found[-1] + 1]

            repaired = verbclasses.run(corpus, output, **options).tables
            assert_same(repaired, new)
            assert repaired.faults() == []
            assert (output / "clusters.tsv").read_bytes() == copies[1]
            assert len(snapshot(output)) == tidy
    assert (code, found) == (0, sorted(found))
    assert min(found.count(0), found.count(1)) >= 8


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """In small blocks, it takes long enough to interfere with."""
    folder = tmp_path_factory.mktemp("corpus")
    for number in range(20):
        (folder / f"{number:02}.conllu").write_text((OPEN + LEAVE * number) * (400 // (number + 2)))
    return folder


@pytest.fixture(scope="module")
def fresh(corpus, tmp_path_factory):
    return verbclasses.count(corpus, tmp_path_factory.mktemp("fresh"))


def terminate(driver, workers, corpus):
    driver.terminate()


def press_ctrl_c(driver, workers, corpus):
    os.killpg(driver.pid, signal.SIGINT)


def kill_driver(driver, workers, corpus):
    driver.kill()


def kill_worker(driver, workers, corpus):
    os.kill(workers[-1], signal.SIGKILL)


def rewrite_files(driver, workers, corpus):
    for path in corpus.iterdir():
        with path.open("r+b") as file:
            file.write(path.read_bytes())


@pytest.mark.parametrize(
    ("fault", "workers", "code", "message"),
    [
        (terminate, 1, 143, "stopped by SIGTERM"),
        (terminate, 2, 143, "stopped by SIGTERM"),
        (press_ctrl_c, 1, 130, "stopped by SIGINT"),
        (press_ctrl_c, 2, 130, "stopped by SIGINT"),
        (kill_driver, 2, -9, ""),
        (kill_worker, 2, 5, "a worker process was killed by signal 9"),
        (rewrite_files, 2, 3, ".conllu changed during the run; run again"),
    ],
)
def test_a_fault_in_mid_run(write, corpus, fresh, tmp_path, fault, workers, code, message):
    output = tmp_path / "out"
    old = verbclasses.count(write("a.conllu", LEAVE), output)
    arguments = corpus, "--output", output, f"--workers={workers}", "--block-bytes=5000"
    with subprocess.Popen(
        [*COMMAND, "count", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a CI job may ignore it
    ) as driver:
        wait_for(lambda: len(list(output.rglob("*.counts"))) > 25)
        started = children(driver.pid)
        assert len(started) == (workers > 1) * workers
        fault(driver, started, corpus)
        errors = driver.communicate(timeout=60)[1].strip()
    assert (driver.returncode, errors.count("\n")) == (code, 0), errors
    assert errors.endswith(message)
    wait_for(lambda: not any(map(is_running, started)), seconds=20)
    left = verbclasses.open_tables(output)
    assert (left.manifest, left.faults()) == (old.manifest, [])

    saved = {path: path.stat().st_mtime_ns for path in output.rglob("*.counts")}
    assert_same(verbclasses.count(corpus, output, block_bytes=5000), fresh)
    assert {path: path.stat().st_mtime_ns for path in saved} == saved
    assert not list(output.rglob("*.part"))


FULL_DISK = """
set -u
disk=$1 && shift
mount -t tmpfs -o size=20m tmpfs "$disk" || exit 99
cp -r "$disk/../old" "$disk/out"
for room in 0 12 120 4000; do
    rm -f "$disk/filler"
    cat /dev/zero > "$disk/filler" 2> /dev/null
    truncate -s "-${room}K" "$disk/filler"
    "$@" --output "$disk/out" --quiet 2>&1
    echo "exit $?"
    cp -r "$disk/out" "$disk/../with-$room"
done
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_a_full_disk(write, corpus, fresh, tmp_path, workers):
    old = verbclasses.count(write("a.conllu", LEAVE), tmp_path / "old")
    (tmp_path / "disk").mkdir()
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs a private mount namespace for a small disk")
    command = *COMMAND, "count", corpus, f"--workers={workers}", "--block-bytes=50000"
    script = "sh", "-c", FULL_DISK, "sh", tmp_path / "disk", *command
    lines = subprocess.check_output([*private, *script], text=True, timeout=200).splitlines()
    assert lines[1::2] == ["exit 4"] * 3
    assert lines[-1] == "exit 0"
    for line, room in zip(lines[:-1:2], [0, 12, 120], strict=True):
        assert line.startswith("Error: cannot write ")
        assert line.endswith(": No space left on device")
        left = verbclasses.open_tables(tmp_path / f"with-{room}")
        assert (left.manifest, left.faults()) == (old.manifest, [])
    assert stored(verbclasses.open_tables(tmp_path / "with-4000")) == stored(fresh)


def test_a_write_that_fails_while_publishing(write, corpus, tmp_path):
    def limit():  # on the size of a file
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    old = verbclasses.count(write("more/a.conllu", LEAVE), tmp_path / "out")
    for number in range(300):  # ignored files, which make the manifest the largest file
        write(f"more/.{number:0200}", "")
    inputs = corpus, tmp_path / "more"
    command = [*COMMAND, "count", *inputs, "--output", old.folder, "--block-bytes=50000"]
    failed = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
    assert (failed.returncode, failed.stderr[-30:]) == (4, "manifest.json: File too large\n")
    assert verbclasses.open_tables(old.folder).manifest == old.manifest
    assert list(tmp_path.glob("out/tables-*")) == [Path(old.run_folder)]
    subprocess.run(command, check=True)
    assert summary(tmp_path / "out")["files"]["counted"] == 0


@pytest.mark.parametrize("way", ["command line", "API"])
def test_spaces_in_the_install_path(corpus, fresh, tmp_path, way):
    (tmp_path / "my env").symlink_to(sys.prefix)
    python = tmp_path / "my env" / Path(sys.executable).relative_to(sys.prefix)
    site, output = tmp_path / "my packages", tmp_path / "my tables"
    for part in "", "pipeline", "transforms", "clustering":
        source = Path(sys.modules[f"verbclasses.{part}".rstrip(".")].__file__).parent
        shutil.copytree(source, site / "verbclasses" / part, dirs_exist_ok=True)
    call = {
        "API": "verbclasses.count(sys.argv[2], sys.argv[4], workers=2)",
        "command line": "from verbclasses.cli.commands import main; main()",
    }
    check = "assert ' ' in sys.executable and 'my packages' in verbclasses.__file__"
    script = f"import sys, verbclasses; {check}; {call[way]}"
    subprocess.run(
        [python, "-P", "-c", script, "count", corpus, "--output", output, "--workers=2"],
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
        timeout=120,
    )
    assert stored(verbclasses.open_tables(output)) == stored(fresh)
