"""A corpus file's bytes: decompressed, and in UTF-8."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from verbclasses.core.compression import READ_ERRORS, wrap_codec
from verbclasses.core.errors import CorpusError
from verbclasses.core.files import Opener

# What another encoding cannot decode becomes a byte that is no UTF-8 either, so readers find it.
_KEEP_UNDECODABLE = "verbclasses.undecodable"
codecs.register_error(_KEEP_UNDECODABLE, lambda error: ("\udcff", getattr(error, "end", 0)))


class Stream:
    """What was read too far can be put back."""

    def __init__(self, file: IO[bytes], content: IO[bytes], encoding: str | None) -> None:
        self.file = file
        self._content = content
        self._decoder = encoding and codecs.getincrementaldecoder(encoding)(_KEEP_UNDECODABLE)
        self._unread = b""

    def read(self, size: int) -> bytes:
        """Exactly `size` bytes, or all that are left."""
        data = self._unread
        while len(data) < size and (more := self._read(size - len(data))) is not None:
            data += more
        self._unread = data[size:]
        return data[:size]

    def unread(self, data: bytes) -> None:
        self._unread = data + self._unread

    def seek(self, offset: int) -> None:
        self._unread = b""
        self._content.seek(offset)

    def _read(self, size: int) -> bytes | None:
        data = self._content.read(size)
        if not self._decoder:
            return data or None
        recoded = self._decoder.decode(data, final=not data).encode(errors="surrogateescape")
        return recoded if data or recoded else None


@contextmanager
def open_stream(
    path: str, compression: str | None, encoding: str | None, opener: Opener
) -> Iterator[Stream]:
    """`encoding` is None for UTF-8, and for a file that is no text."""
    try:
        with opener(path) as file:
            yield Stream(file, wrap_codec(file, path), encoding)
    except UnicodeError as error:
        raise CorpusError(f"{path} is not in {encoding}, from line 1; see --encoding") from error
    except READ_ERRORS as error:
        # The system's errors have a number; the decompressors' have none.
        if reason := getattr(error, "strerror", None):
            raise CorpusError(f"cannot read {path}: {reason}") from error
        trouble = "is a truncated or damaged archive" if compression else "cannot be read"
        raise CorpusError(f"{path} {trouble}: {error}") from error
