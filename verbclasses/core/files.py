"""Local files: the default opener, and the atomic write that every output goes through.

Plain functions read through an opener that the caller passes: Beam's, or `open_local`.
"""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

type Opener = Callable[[str], IO[bytes]]

TEMPORARY_SUFFIX = r"\.[0-9a-f]{8}\.part"  # matches what `make_temporary_path` appends


def open_local(path: str) -> IO[bytes]:
    return open(path, "rb")


def make_temporary_path(path: str) -> str:
    return f"{path}.{secrets.token_hex(4)}.part"


@contextmanager
def replace_file(path: str, *, durable: bool, hidden: bool = False) -> Iterator[IO[bytes]]:
    """Yield a temporary file that replaces `path`, with its permissions, if the block succeeds.

    A `durable` file is complete after a power failure too. A `hidden` temporary file is skipped by
    corpus discovery, which matters in a directory that no later run cleans up.
    """
    directory = os.path.dirname(path) or "."
    temporary_path = make_temporary_path(f"{directory}/.verbclasses" if hidden else path)
    try:
        with open(temporary_path, "xb") as file:
            with suppress(OSError):  # `path` is new, or the file system has no permissions
                shutil.copymode(path, temporary_path)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary_path, path)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary_path)
        raise
    if durable:
        with suppress(OSError):  # some file systems cannot sync a directory
            sync_path(directory)


def sync_path(path: str) -> None:
    """Flush a file or directory to disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
