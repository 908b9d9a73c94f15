"""Cuts files into pieces that hold whole records.

A record belongs to the byte range in which the record before it ends. Neighbouring ranges find
that point by the same search, so no sentence is lost or read twice, whatever the range size.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count

from verbclasses.core.compression import split_suffixes
from verbclasses.core.errors import CorpusError
from verbclasses.core.examples import FILE_DIGITS, printable_path
from verbclasses.core.files import Opener
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.format import HEAD_BYTES, Format, Refusal
from verbclasses.transforms.readers.formats import EXTENSIONS, detect_format
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.records import BlockLimitError
from verbclasses.transforms.readers.streams import Stream, open_stream

BLOCK_BYTES = 32 << 20
_FIRST_LOOK = 4096
_OVERLOOK = 128 << 10  # more than any search for the end of a record looks ahead
_MOST_TURNS = 32
_TEXT_COMPRESSION = 3
_GAP = b"\n\n"  # keeps apart the sentences of two files, and ends an unfinished last line


@dataclass(frozen=True)
class Part:
    """A whole file or, after `split`, a share of one."""

    path: str
    size: int
    format: Format | None = None  # once it is known
    start: int = 0
    stop: int | None = None  # of a byte range
    turn: int = 0
    turns: int = 1  # of a file with no ranges, each of so many parts takes pieces in turn
    stamp: str = ""  # changes whenever the file does
    digest: str = ""  # of its content, once it has been identified
    key: str = ""  # of all that its counts depend on

    @property
    def source(self) -> str:
        """What its sentences are said to come from. Stored examples must outlast a renaming."""
        return self.digest[:FILE_DIGITS] or printable_path(self.path)

    @property
    def compression(self) -> str | None:
        return split_suffixes(self.path)[2] or None

    @property
    def stem(self) -> str:
        """The path without its extension and compression suffix."""
        return split_suffixes(self.path)[0]

    @property
    def extension(self) -> str:
        return split_suffixes(self.path)[1]


@dataclass(frozen=True)
class Piece:
    path: str
    source: str
    format: Format
    offset: int  # in the file's content, as UTF-8
    data: bytes
    stored_size: int  # how much of the file on disk it took, to measure progress by


def examine(file: Part, reading: Reading, opener: Opener) -> Part:
    """The file with its format."""
    if file.format:
        return file
    with _open(file, reading, opener) as stream:
        return replace(file, format=_format_of(file, stream, reading))


def piece_bytes(format: Format | None, block_bytes: int) -> int:
    return max(block_bytes // (format.cost if format else 1), 1)


def split(file: Part, block_bytes: int, reading: Reading, opener: Opener) -> list[Part]:
    """A large file as shares that different workers can read."""
    if file.compression or not reading.is_utf8:
        if not isinstance(file.format, Raw):
            return [file]
        # Each worker decodes it all, which costs little beside parsing its own pieces.
        size = file.size * (_TEXT_COMPRESSION if file.compression else 1)
        turns = min(size // piece_bytes(file.format, block_bytes) + 1, _MOST_TURNS)
        return [replace(file, turn=turn, turns=turns) for turn in range(turns)]
    if file.size <= piece_bytes(file.format, block_bytes):
        return [file]
    file = examine(file, reading, opener)
    if file.format and file.format.is_binary:
        return [file]
    ranges = -(-file.size // piece_bytes(file.format, block_bytes))
    return [
        replace(file, start=file.size * at // ranges, stop=file.size * (at + 1) // ranges)
        for at in range(ranges)
    ]


def read_pieces(part: Part, block_bytes: int, reading: Reading, opener: Opener) -> Iterator[Piece]:
    """Of a whole file, at least one piece, so that an empty file is reported too."""
    with _open(part, reading, opener) as stream:
        format = part.format or _format_of(part, stream, reading)
        if part.stop:
            yield from _read_range(part, part.stop, format, stream)
            return
        offset = stored = 0
        for number in count():
            data = stream.read(piece_bytes(format, block_bytes)) + _rest(format, stream)
            if number % part.turns == part.turn and (data or not number):
                size = stream.file.tell() - stored
                yield Piece(part.path, part.source, format, offset, data, size)
            if not data:
                return
            offset, stored = offset + len(data), stream.file.tell()


def gather_pieces(
    parts: Iterable[Part], block_bytes: int, reading: Reading, opener: Opener
) -> Iterator[list[Piece]]:
    """Those of each block. Small files share one, since each block has a fixed cost."""
    waiting: list[Piece] = []
    size = 0
    for part in parts:
        for piece in read_pieces(part, block_bytes, reading, opener):
            if waiting and piece.format != waiting[0].format:
                yield waiting
                waiting, size = [], 0
            waiting.append(piece)
            size += len(piece.data)
            if size >= piece_bytes(piece.format, block_bytes) or piece.format.stands_alone:
                yield waiting
                waiting, size = [], 0
    if waiting:
        yield waiting


def ended(piece: Piece) -> bytes:
    return piece.data if piece.data.endswith(_GAP) or piece.format.is_binary else piece.data + _GAP


@contextmanager
def naming(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise CorpusError(f"{path} {refusal}") from refusal


@contextmanager
def name_block_errors(pieces: Sequence[Piece], bounds: Sequence[int]) -> Iterator[None]:
    """Raise a reader's errors as CorpusError, for the block whose `pieces` start at `bounds`."""
    try:
        with naming(pieces[0].path):
            yield
    except BlockLimitError as error:
        index = max(bisect_right(bounds, error.offset, hi=len(pieces)) - 1, 0)
        piece, offset = pieces[index], max(error.offset - bounds[index], 0)
        # The number of lines before a piece is not known until the whole file has been read.
        line = piece.data.count(b"\n", 0, offset) + 1
        position = f"byte {piece.offset + offset:,}" if piece.offset else f"line {line:,}"
        raise CorpusError(f"{piece.path} {error}; see {position}") from error


def _read_range(part: Part, stop: int, format: Format, stream: Stream) -> Iterator[Piece]:
    start, size = part.start, stop - part.start
    if start:
        stream.seek(start)
        # Within one long record, each range need only learn that no record ends in it.
        start += len(_rest(format, stream, size + _OVERLOOK))
        if start > stop + _OVERLOOK:
            return
    stream.seek(stop)
    stop += len(_rest(format, stream))
    if start < stop:
        stream.seek(start)
        yield Piece(part.path, part.source, format, start, stream.read(stop - start), stop - start)


def _rest(format: Format, stream: Stream, enough: int | None = None) -> bytes:
    """Reads to the end of a record, or gives up after more than `enough` bytes."""
    rest = b""
    while more := stream.read(min(max(len(rest), _FIRST_LOOK), format.longest_record - len(rest))):
        rest += more
        del more
        if (end := format.record_end(rest)) is not None:
            stream.unread(rest[end:])
            return rest[:end]
        if enough and len(rest) > enough:
            break
        if len(rest) >= format.longest_record:
            raise Refusal(
                f"has a record of over {format.longest_record >> 20} MB; "
                "are the breaks between sentences or lines missing?"
            )
    return rest


def _format_of(file: Part, stream: Stream, reading: Reading) -> Format:
    head = stream.read(HEAD_BYTES)
    stream.unread(head)
    return detect_format(file.extension, head, reading)


@contextmanager
def _open(part: Part, reading: Reading, opener: Opener) -> Iterator[Stream]:
    is_binary = (reading.format or EXTENSIONS.get(part.extension)) == "docbin"
    encoding = None if reading.is_utf8 or is_binary else reading.encoding
    with naming(part.path), open_stream(part.path, part.compression, encoding, opener) as stream:
        if part.compression and not part.size:
            raise EOFError("the file is empty")
        yield stream
