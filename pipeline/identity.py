"""What each input is, whatever its name and dates say: a digest, and a key for its counts."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.digests import digest, digest_file
from verbclasses.core.errors import CorpusError
from verbclasses.core.reading import Reading
from verbclasses.core.schemas import FORMAT_VERSION
from verbclasses.transforms.batch import changed, check_unchanged
from verbclasses.transforms.files import is_local, stamp_of
from verbclasses.transforms.readers.pieces import Part
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.release import versions

_READERS = 8
_SMALL_BYTES = 1 << 20  # on smaller files, threads only get in each other's way
_CLOCK_TICK = 0.02  # two edits within one get the same time


def identify(files: list[Part], reading: Reading) -> list[Part]:
    """The files with their `stamp`, `digest` and `key`."""
    keys = {is_raw: _settings(reading, is_raw) for is_raw in set(map(_is_raw, files))}
    one = partial(_identify, keys)
    with ThreadPoolExecutor(_READERS) as pool:
        slow = [file for file in files if file.size > _SMALL_BYTES or not is_local(file.path)]
        done = {file.path: file for file in pool.map(one, slow)}
    return [done.get(file.path) or one(file) for file in files]


def _is_raw(file: Part) -> bool:
    return isinstance(file.format, Raw)


def _settings(reading: Reading, is_raw: bool) -> str:
    """The cut and `--wordnet` are not among them: the ascent comes after the merge."""
    options = vars(reading) | {"model": None} | ({} if is_raw else {"parse_only": None})
    release = versions(reading.model if is_raw else None) | {"beam": "", "tables": FORMAT_VERSION}
    return digest([options, release])


def _identify(settings: dict[bool, str], file: Part) -> Part:
    try:
        file = replace(file, stamp=stamp_of(file.path))
        if not file.stamp.startswith(f"{file.size} "):
            raise changed(file)
        content = _local_digest(file) if is_local(file.path) else digest(file.stamp)
    except OSError as error:
        raise CorpusError(f"cannot read {file.path}: {error.strerror or error}") from error
    # Only S3's checksums are long enough to tell any two objects apart.
    path = file.path if FileSystems.get_scheme(file.path) not in (None, "s3") else None
    how = file.extension, file.compression, repr(file.format), settings[_is_raw(file)]
    return replace(file, digest=content, key=digest([content, path, *how]))


def _local_digest(file: Part) -> str:
    if abs(time.time() - os.path.getctime(file.path)) < _CLOCK_TICK:
        time.sleep(_CLOCK_TICK)
    content = digest_file(file.path)
    check_unchanged([file])
    return content
