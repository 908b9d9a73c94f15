"""Counts a corpus on a Flink cluster of its own: a job manager and two task managers, on loopback.

    python tools/flink/cluster.py INPUT... --output DIR [other options of `verbclasses count`]

Needs a Java 25 JDK and Maven. Flink and Beam's job server are fetched once, into tools/flink/cache.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Pinned apart from the Python SDK: the two communicate through Beam's portability protocol.
JOB_SERVER_VERSION = "2.77.0"
FLINK = "1.20.3"  # what that job server is built against
SERIES = FLINK.rpartition(".")[0]
TASK_MANAGERS = 2

HERE = Path(__file__).resolve().parent
CACHE = HERE / "cache" / f"flink-{FLINK}-beam-{JOB_SERVER_VERSION}"
JOB_SERVER = CACHE / "job-server.jar"
AGENT = CACHE / "loopback.jar"
# Flink's serialisers reach into these packages, which the module system closes.
OPENS = [
    f"java.base/{package}"
    for package in (
        *("java.io", "java.lang", "java.lang.reflect", "java.net", "java.nio", "java.text"),
        *("java.time", "java.util", "java.util.concurrent", "java.util.concurrent.atomic"),
        *("java.util.concurrent.locks", "sun.nio.ch"),
    )
]
CONFINED = ["--add-opens=java.base/java.net=ALL-UNNAMED", f"-javaagent:{AGENT}"]
START_SECONDS = 120


def fetch() -> None:
    if JOB_SERVER.exists():
        return
    for program in "java", "mvn":
        if not shutil.which(program):
            sys.exit(f"Error: {program} is not on the PATH; install Java 25 and Maven")
    print(f"Fetching Flink {FLINK} and Beam's job server into {CACHE}", file=sys.stderr)
    CACHE.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE.parent) as scratch:
        # Flink publishes its distribution's jars on PyPI, and not on Maven Central.
        libraries = f"apache-flink-libraries=={FLINK}"
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", libraries]
        subprocess.run(pip, cwd=scratch, check=True)
        ready = Path(scratch, "ready")
        (ready / "lib").mkdir(parents=True)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            for member in archive:
                name = Path(member.name).name
                if name.startswith(("flink-dist-", "log4j-")) and name.endswith(".jar"):
                    (ready / "lib" / name).write_bytes(archive.extractfile(member).read())

        shutil.copy(HERE / "pom.xml", scratch)
        sources = Path(scratch, "src", "main", "java")
        sources.mkdir(parents=True)
        shutil.copy(HERE / "Loopback.java", sources)
        properties = {
            "flink.series": SERIES,
            "beam.version": JOB_SERVER_VERSION,
            "java.opens": " ".join(OPENS),
        }
        maven = ["mvn", "--batch-mode", "--quiet", "package", *_defines(properties)]
        subprocess.run(maven, cwd=scratch, check=True, stdout=sys.stderr)
        for jar in JOB_SERVER, AGENT:
            Path(scratch, "target", jar.name).rename(ready / jar.name)
        ready.rename(CACHE)


@dataclass(frozen=True)
class Cluster:
    address: str
    job_manager: subprocess.Popen
    task_managers: list[subprocess.Popen]

    @property
    def options(self) -> list[str]:
        """What `verbclasses count` needs to run here."""
        worker = Path(sysconfig.get_path("scripts"), "verbclasses-worker")
        return [
            "--runner=FlinkRunner",
            f"--flink_master={self.address}",
            f"--flink_job_server_jar={JOB_SERVER}",
            *(f"--job_server_jvm_properties={flag}" for flag in CONFINED),
            f"--parallelism={TASK_MANAGERS}",
            "--environment_type=PROCESS",
            f"--environment_option=process_command={worker}",
        ]

    def ask(self, path: str) -> Any:
        """From Flink's REST API."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address}/{path}", timeout=30) as response:
            return json.load(response)


@contextmanager
def start_cluster(folder: Path) -> Iterator[Cluster]:
    """Its settings, logs and scratch files go in `folder`."""
    fetch()
    rest_port, rpc_port = free_ports(2)
    settings = _settings(folder, rest_port, rpc_port)
    (folder / "config.yaml").write_text(
        "".join(f"{key}: {value}\n" for key, value in settings.items())
    )
    with ExitStack() as stack:

        def start(name: str, main: str, *arguments: str) -> subprocess.Popen:
            java = [
                *("java", "-Xmx1g", "-XX:+UseSerialGC", "-Dlog4j2.level=INFO", *CONFINED),
                *(f"--add-opens={package}=ALL-UNNAMED" for package in OPENS),
                *("-cp", str(CACHE / "lib" / "*"), f"org.apache.flink.runtime.{main}"),
            ]
            with (folder / f"{name}.log").open("wb") as log:
                process = subprocess.Popen(
                    [*java, "--configDir", str(folder), *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                    start_new_session=True,  # so that its Python workers can be ended with it
                )
            stack.callback(_end, process)
            return process

        cluster = Cluster(
            f"127.0.0.1:{rest_port}",
            start("job-manager", "entrypoint.StandaloneSessionClusterEntrypoint"),
            [
                start(name, "taskexecutor.TaskManagerRunner", f"-Dtaskmanager.resource-id={name}")
                for name in (f"task-manager-{at}" for at in range(TASK_MANAGERS))
            ],
        )
        _wait_until_ready(cluster, folder)
        yield cluster


def _settings(folder: Path, rest_port: int, rpc_port: int) -> dict[str, Any]:
    hosts = ["jobmanager.rpc.address", "jobmanager.bind-host", "rest.address", "rest.bind-address"]
    hosts += ["taskmanager.host", "taskmanager.bind-host"]
    return {
        **dict.fromkeys(hosts, "127.0.0.1"),
        "rest.port": rest_port,
        "jobmanager.rpc.port": rpc_port,
        "io.tmp.dirs": json.dumps(str(folder)),
        "web.tmpdir": json.dumps(str(folder)),
        # Work is spread over the task managers, and either has room to take over the other's.
        "taskmanager.numberOfTaskSlots": TASK_MANAGERS,
        "taskmanager.load-balance.mode": "SLOTS",
        "restart-strategy.type": "fixed-delay",
        "restart-strategy.fixed-delay.attempts": 2,
        "restart-strategy.fixed-delay.delay": "3s",
        "slot.request.timeout": "15s",
        "resourcemanager.standalone.start-up-time": "15s",
        "heartbeat.interval": "1s",
        # Flink's start-up scripts would work these out from one total.
        "taskmanager.cpu.cores": 1,
        "taskmanager.memory.framework.heap.size": "128m",
        "taskmanager.memory.framework.off-heap.size": "128m",
        "taskmanager.memory.task.heap.size": "896m",
        "taskmanager.memory.task.off-heap.size": "512m",
        "taskmanager.memory.managed.size": "512m",
        "taskmanager.memory.network.min": "128m",
        "taskmanager.memory.network.max": "128m",
        "taskmanager.memory.jvm-metaspace.size": "256m",
        "taskmanager.memory.jvm-overhead.min": "192m",
        "taskmanager.memory.jvm-overhead.max": "192m",
    }


def _wait_until_ready(cluster: Cluster, folder: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    processes = [cluster.job_manager, *cluster.task_managers]
    while time.monotonic() < deadline and all(process.poll() is None for process in processes):
        with suppress(OSError):
            if cluster.ask("overview")["taskmanagers"] == TASK_MANAGERS:
                return
        time.sleep(0.25)
    for log in sorted(folder.glob("*.log")):
        print(f"== {log.name}", *log.read_text().splitlines()[-20:], sep="\n", file=sys.stderr)
    sys.exit("Error: the Flink cluster did not start")


def _end(process: subprocess.Popen) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def free_ports(number: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(number)]
        return [server.getsockname()[1] for server in held]


def _defines(properties: dict[str, str]) -> list[str]:
    return [f"-D{name}={value}" for name, value in properties.items()]


def main(arguments: list[str]) -> int:
    for ending in signal.SIGTERM, signal.SIGHUP:
        signal.signal(ending, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, start_cluster(Path(folder)) as cluster:
        print(f"Flink's dashboard is at http://{cluster.address}", file=sys.stderr)
        command = [sys.executable, "-m", "verbclasses", "count", *cluster.options, *arguments]
        with subprocess.Popen(command) as count:
            try:
                return count.wait()
            except KeyboardInterrupt:
                count.terminate()
                return count.wait()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1:]))
