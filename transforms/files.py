"""Reading and writing through Beam's file systems, with its own (de)compression off."""

import glob
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from apache_beam.io.filesystem import CompressionTypes
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from verbclasses.core.errors import TablesError
from verbclasses.core.files import make_temporary_path, replace_file, sync_path
from verbclasses.transforms.s3_clients import share_s3_clients

_OBJECT_STORES = ("s3", "gs")  # where an upload shows only once it is complete

# Beam's S3 client needs some options, even empty ones, and outside a pipeline nothing sets them.
if FileSystems._pipeline_options is None:
    FileSystems.set_options(PipelineOptions([]))
share_s3_clients()


@contextmanager
def as_os_errors() -> Iterator[None]:
    """Each remote file system has errors of its own."""
    try:
        yield
    except Exception as error:
        if "Missing boto3" in str(error):
            raise OSError("s3:// needs the aws extra: pip install 'apache-beam[aws]'") from error
        if isinstance(error, OSError):
            raise
        raise OSError(str(error)) from error


@as_os_errors()
def open_raw(path: str) -> IO[bytes]:
    return FileSystems.open(path, compression_type=CompressionTypes.UNCOMPRESSED)


@as_os_errors()
def read_bytes(path: str) -> bytes:
    with open_raw(path) as file:
        return file.read()


@as_os_errors()
def file_exists(path: str) -> bool:
    return FileSystems.exists(path)


@as_os_errors()
def rename_file(path: str, new_path: str) -> None:
    FileSystems.rename([path], [new_path])


@as_os_errors()
def read_if_present(path: str) -> bytes | None:
    try:
        return read_bytes(path) if FileSystems.exists(path) else None
    except OSError:
        if FileSystems.exists(path):
            raise
        return None  # another process deleted it between the two calls


def write_bytes(path: str, data: bytes, durable: bool = False) -> None:
    write_stream(path, [data], durable)


def write_stream(path: str, data: Iterable[bytes], durable: bool = False) -> None:
    """A reader sees the old content or the new, never a part, even with two writers at once.

    A `durable` file is whole after a power cut too, and after an interrupted upload, which Beam
    would complete with what it has.
    """
    try:
        with as_os_errors():
            if is_local(path):
                os.makedirs(os.path.dirname(absolute(path)), exist_ok=True)
                with replace_file(path, durable=durable) as file:
                    file.writelines(data)
            elif FileSystems.get_scheme(path) in _OBJECT_STORES and not durable:
                _create(path, data)
            else:
                _replace_remote(path, data)
    except OSError as error:
        raise TablesError(f"cannot write {path}: {error.strerror or error}") from error


def flush_to_disk(*paths: str) -> None:
    """Local files or folders. Other file systems have stored a file once it is closed."""
    for path in filter(is_local, paths):
        sync_path(path)


@as_os_errors()
def stamp_of(path: str) -> str:
    """The file's size, a space, and something that any edit changes."""
    if is_local(path):
        # A program can set the modification time back, but not the time of the last change.
        status = os.stat(path)
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return f"{FileSystems.get_filesystem(path).size(path)} {FileSystems.checksum(path)}"


@as_os_errors()
def list_files(folder: str, pattern: str = "*") -> set[str]:
    """What matches below `folder`, relative to it. Linked folders are not ours to look into."""
    if is_local(folder):
        found = glob.glob(pattern, root_dir=folder)
        return {name for name in found if not _is_below_link(folder, name)}
    folder = f"{folder.rstrip('/')}/"
    [result] = FileSystems.match([glob.escape(folder) + pattern])
    return {file.path.removeprefix(folder) for file in result.metadata_list}


@as_os_errors()
def remove_files(folder: str, names: Collection[str]) -> None:
    # Beam takes a local path for a glob.
    paths = [FileSystems.join(folder, name) for name in names]
    if is_local(folder):
        for path in paths:
            with suppress(FileNotFoundError):
                os.remove(path)
    elif paths:
        FileSystems.delete(paths)


def remove_if_empty(folder: str, names: Iterable[str]) -> None:
    """Subfolders, which object stores do not have."""
    for name in names if is_local(folder) else ():
        with suppress(OSError):
            os.rmdir(os.path.join(folder, name))


@as_os_errors()
def remove_folder(path: str) -> None:
    if is_local(path):
        shutil.rmtree(path)  # Beam would leave the folder itself
    else:
        FileSystems.delete([f"{path}/"])


def is_local(path: str) -> bool:
    return not FileSystems.get_scheme(path)


def absolute(path: str) -> str:
    return os.path.abspath(path) if is_local(path) else path


def _is_below_link(folder: str, name: str) -> bool:
    return "/" in name and os.path.islink(os.path.join(folder, os.path.dirname(name)))


def _replace_remote(path: str, data: Iterable[bytes]) -> None:
    temporary_path = make_temporary_path(path)
    try:
        _create(temporary_path, data)
        rename_file(temporary_path, path)
    except BaseException:
        with suppress(OSError):
            directory, name = FileSystems.split(temporary_path)
            remove_files(directory, [name])
        raise


def _create(path: str, data: Iterable[bytes]) -> None:
    with FileSystems.create(path, compression_type=CompressionTypes.UNCOMPRESSED) as file:
        for chunk in data:
            file.write(chunk)
