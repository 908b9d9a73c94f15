"""Compressed files, whose codec is chosen by the file name's last suffix."""

import os
from collections.abc import Callable
from compression import bz2, gzip, lzma, zlib, zstd
from typing import IO, Any, cast

# Beam's own decoders accept truncated archives in silence. These raise.
_CODECS: dict[str, Callable[..., Any]] = {
    # With no name or time in its header, the same content gives the same file.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, 6, file, mtime=0),
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
}
READ_ERRORS = OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError


def split_suffixes(path: str) -> tuple[str, str, str]:
    """Return the stem, and in lower case the extension and compression suffix, which may be empty.

    >>> split_suffixes("out/Norms.TSV.gz"), split_suffixes("norms.csv")
    (('out/Norms', '.tsv', '.gz'), ('norms', '.csv', ''))
    """
    stem, suffix = os.path.splitext(path)
    if suffix.lower() not in _CODECS:
        return stem, suffix.lower(), ""
    stem, extension = os.path.splitext(stem)
    return stem, extension.lower(), suffix.lower()


def wrap_codec(file: IO[bytes], path: str, mode: str = "rb") -> IO[bytes]:
    """Return a stream over `file` in the codec that `path` names, or `file` if it names none."""
    _, _, suffix = split_suffixes(path)
    return cast(IO[bytes], _CODECS[suffix](file, mode)) if suffix else file
