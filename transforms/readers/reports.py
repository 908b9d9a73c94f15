"""What was read from each file and what was set aside.

A worker cannot know its piece's first line number, so pieces report their own numbering and
`report_file` adds them up.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from verbclasses.core.arrays import true_rows
from verbclasses.core.errors import CorpusError
from verbclasses.core.manifest import Input, Skipped
from verbclasses.transforms.readers.frame_tokens import FRAME_TOKENS
from verbclasses.transforms.readers.pieces import Piece
from verbclasses.transforms.readers.records import Fault, Records

HANDFUL = 5


@dataclass(frozen=True)
class PieceReport:
    path: str
    source: str
    format: str
    offset: int
    size: int
    stored_size: int
    lines: int
    records: int
    unparsed: int
    partial: bool
    faults: list[tuple[int, int, Fault]]  # record and line, both from 0
    reused: bool = False  # it was read by an earlier run


@dataclass(frozen=True)
class FileReport:
    input: Input
    skipped: list[Skipped]
    reused: bool = False


def report_piece(piece: Piece, records: Records) -> PieceReport:
    faults = []
    newlines = records.newlines
    if newlines is None:
        newlines = true_rows(np.frombuffer(piece.data, np.uint8) == ord("\n"))
    if records.faults:
        # Set aside as one sentence, a whole file would pass for a handful.
        if (starts := max(fault.starts for fault in records.faults)) > HANDFUL:
            raise CorpusError(
                f"{piece.path} has {starts:,} sentences in a row with no blank line between them"
            )
        offsets = [fault.offset for fault in records.faults]
        numbers = records.offsets.searchsorted(offsets, "right") - 1
        lines = newlines.searchsorted(offsets)
        faults = list(zip(numbers.tolist(), lines.tolist(), records.faults, strict=True))
    return PieceReport(
        piece.path,
        piece.source,
        piece.format.name,
        piece.offset,
        len(piece.data),
        piece.stored_size,
        int(newlines.searchsorted(len(piece.data))),
        len(records.offsets),
        len(records.unparsed),
        piece.format.partial,
        faults,
    )


def report_file(pieces: Iterable[PieceReport]) -> FileReport:
    """From all the pieces of one file, in any order."""
    skipped = []
    size = lines = records = unparsed = fragments = 0
    last_bad, unfinished, reused = None, False, True
    for piece in sorted(pieces, key=lambda piece: piece.offset):
        for record, line, fault in piece.faults:
            # A sentence torn by a stray blank line is still one sentence.
            if last_bad == records + record - 1 and (fault.lacks_start or unfinished):
                fragments += 1
            else:
                skipped.append(Skipped(piece.path, lines + line + 1, fault.reason))
            last_bad, unfinished = records + record, fault.lacks_words
        size, lines, records = size + piece.size, lines + piece.lines, records + piece.records
        unparsed, reused = unparsed + piece.unparsed, reused and piece.reused
    read = records - fragments - len(skipped)
    partial = piece.partial or unparsed > 0
    input = Input(piece.path, piece.format, size, read, len(skipped), unparsed, partial)
    return FileReport(input, skipped, reused)


def count_sentences(inputs: Iterable[Input]) -> int:
    """Lines of frame tokens are no sentences."""
    return sum(input.records for input in inputs if input.format != FRAME_TOKENS)
