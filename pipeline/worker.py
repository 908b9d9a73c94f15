"""A local worker process: how it starts and how it ends.

A worker starts before the runner opens any connection, since gRPC does not survive a fork. It then
waits to be told, through a pipe, where the runner is.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from verbclasses.pipeline.harness import serve

# A worker is one core's work; idle threads of its libraries would spin on the others.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Worker:
    """With `fork` it is a copy of this process, and need not import Beam again."""

    def __init__(self, fork: bool) -> None:
        self.has_begun = self.is_stopped = False
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._waiting = threading.Lock()
        theirs, ours = os.pipe()
        self._settings = os.fdopen(ours, "wb", buffering=0)
        self._process: multiprocessing.process.BaseProcess | subprocess.Popen[bytes]
        if fork:
            context = multiprocessing.get_context("fork")
            self._process = context.Process(target=self._serve_as_copy, args=[theirs])
            self._process.start()
        else:
            path = os.pathsep.join(map(os.path.abspath, sys.path))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=theirs,
                stdout=self._log,
                stderr=self._log,
                env=_ONE_THREAD | os.environ | {"PYTHONPATH": path},
            )
        os.close(theirs)

    def begin(self, settings: dict[str, str]) -> None:
        self.has_begun = True
        # If it has ended already, `wait` says why.
        with suppress(BrokenPipeError):
            self._settings.write(json.dumps(settings).encode() + b"\n")

    def wait(self) -> str:
        """How it ended."""
        with self._waiting:
            if isinstance(self._process, subprocess.Popen):
                code = self._process.wait()
            else:
                self._process.join()
                code = self._process.exitcode or 0
            if code < 0:
                return f"was killed by signal {-code}"
            self._log.seek(0)
            last_words = self._log.read().decode(errors="replace").strip().splitlines()[-1:]
            return f"exited: {''.join(last_words)}"

    def stop(self) -> None:
        # Its work is done or unwanted, and an orderly exit would only cost time.
        self.is_stopped = True
        self._process.kill()

    def close(self) -> None:
        self.stop()
        self.wait()
        self._settings.close()
        self._log.close()

    def _serve_as_copy(self, settings: int) -> None:
        self._settings.close()
        for source, target in (settings, 0), (self._log.fileno(), 1), (self._log.fileno(), 2):
            os.dup2(source, target)
        _serve()


def _serve() -> None:
    os.environ.update(no_grpc_proxy="127.0.0.1")
    with open(0, "rb", closefd=False) as pipe:
        settings = json.loads(pipe.readline())
    threading.Thread(target=_end_with_driver, daemon=True).start()
    serve(settings)


def _end_with_driver() -> None:
    os.read(0, 1)  # nothing more is sent, so this returns when the driver's end closes
    os._exit(1)


if __name__ == "__main__":
    _serve()
