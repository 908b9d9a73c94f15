"""One run at a time writes to a folder. No lock outlives its process for long.

On a local disk the system holds the lock, and lets go when the process ends. Object stores and
some network disks have no locks, so there a run leaves a claim and keeps renewing it. One that has
stood still for `PATIENCE` seconds is a dead run's. Machines' clocks are never compared.
"""

import errno
import fcntl
import os
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.errors import BusyError, TablesError
from verbclasses.transforms.files import (
    is_local,
    list_files,
    read_if_present,
    remove_files,
    write_bytes,
)

PATIENCE = 30.0
_RENEWALS = 6  # in that time
_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP

type Confirm = Callable[[], None]  # raises if another run may have taken the folder over

# A worker must not be forked while another thread is half-way through a request.
_renewing = threading.RLock()
os.register_at_fork(
    before=_renewing.acquire, after_in_parent=_renewing.release, after_in_child=_renewing.release
)


@contextmanager
def locked(folder: str, run: str) -> Iterator[Confirm]:
    with ExitStack() as stack:
        confirm = None
        try:
            if is_local(folder):
                confirm = stack.enter_context(_lock_file(folder))
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
        yield confirm or stack.enter_context(_Claim(folder, f"{run}.claim").held())


def _busy(folder: str) -> BusyError:
    return BusyError(f"another run is writing to {os.path.dirname(folder)}; try again later")


@contextmanager
def _lock_file(folder: str) -> Iterator[Confirm]:
    path = os.path.join(folder, "lock")
    deadline = time.monotonic() + PATIENCE
    while not (file := _try_to_lock(path)):
        if time.monotonic() > deadline:
            raise _busy(folder)
        time.sleep(0.1)

    def confirm() -> None:
        if not _is_at(file, path):
            raise BusyError(f"{path} was removed during the run; run again")

    with file:
        try:
            yield confirm
        finally:
            if _is_at(file, path):
                os.remove(path)


def _try_to_lock(path: str) -> IO[bytes] | None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    # The last holder may be removing the file, or its folder, at this moment.
    with ExitStack() as attempt, suppress(BlockingIOError, FileNotFoundError):
        file = attempt.enter_context(open(path, "ab"))
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if _is_at(file, path):
            attempt.pop_all()
            return file
    return None


def _is_at(file: IO[bytes], path: str) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(file.fileno()), os.stat(path))
    return False


class _Claim:
    def __init__(self, folder: str, name: str) -> None:
        self._folder, self._name = folder, name
        self._renewed = 0.0

    @contextmanager
    def held(self) -> Iterator[Confirm]:
        done = threading.Event()
        keeper = threading.Thread(target=self._keep, args=[done], daemon=True)
        try:
            self._take()
            keeper.start()
            yield self._renew
        finally:
            done.set()
            with _renewing, suppress(OSError):
                remove_files(self._folder, [self._name])

    def _take(self) -> None:
        while True:
            self._outwait()
            self._renewed = time.time()
            self._renew()
            # Of two runs that claim at once, at least one sees the other.
            if not self._others():
                return
            remove_files(self._folder, [self._name])
            time.sleep(random.uniform(0, PATIENCE / _RENEWALS))

    def _outwait(self) -> None:
        first = others = self._others()
        deadline = time.monotonic() + PATIENCE
        while others:
            time.sleep(PATIENCE / 30)
            is_over = time.monotonic() > deadline
            others = self._others()
            if is_over:
                if others.items() - first.items():
                    raise _busy(self._folder)
                remove_files(self._folder, others)
                return

    def _others(self) -> dict[str, bytes | None]:
        names = list_files(self._folder, "tables-*.claim") - {self._name}
        return {name: read_if_present(FileSystems.join(self._folder, name)) for name in names}

    def _keep(self, done: threading.Event) -> None:
        while not done.wait(PATIENCE / _RENEWALS):
            with _renewing, suppress(TablesError):
                if not done.is_set():
                    self._renew()

    def _renew(self) -> None:
        with _renewing:
            began = time.time()  # which, unlike the monotonic clock, runs on while a machine sleeps
            self._check_fresh()
            write_bytes(FileSystems.join(self._folder, self._name), f"{began}\n".encode())
            self._check_fresh()
            self._renewed = began

    def _check_fresh(self) -> None:
        if time.time() - self._renewed > PATIENCE * (1 - 1 / _RENEWALS):
            raise BusyError(
                f"this run lost touch with {os.path.dirname(self._folder)} for so long that "
                "another may have taken over; run again"
            )
