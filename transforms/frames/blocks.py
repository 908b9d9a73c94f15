"""Parts of files to blocks of frame tokens: the plain twin of the `ReadFrames` transform."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from verbclasses.core.files import Opener
from verbclasses.core.reading import Reading
from verbclasses.transforms.frames.rules import extract_frames
from verbclasses.transforms.frames.sources import Sources
from verbclasses.transforms.readers.frame_table import FrameTable
from verbclasses.transforms.readers.pieces import (
    Part,
    Piece,
    ended,
    gather_pieces,
    name_block_errors,
)
from verbclasses.transforms.readers.raw.parser import Parse
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.records import Records
from verbclasses.transforms.readers.reports import PieceReport, report_piece
from verbclasses.transforms.readers.verdicts import ErrorLimit


@dataclass(frozen=True)
class Block:
    frames: FrameTable
    reports: list[PieceReport]  # if pieces give several blocks, the last has them all
    sources: pa.Table | None = None  # of its examples, or of all its tokens: see `Sources`


def read_blocks(
    parts: Iterable[Part],
    block_bytes: int,
    reading: Reading,
    opener: Opener,
    parse: Parse | None = None,
) -> Iterator[Block]:
    """In corpus order."""
    error_limit = ErrorLimit()
    for pieces in gather_pieces(parts, block_bytes, reading, opener):
        for block in blocks_of(pieces, reading, parse):
            error_limit.add_reports(block.reports)
            yield block


def blocks_of(
    pieces: list[Piece], reading: Reading, parse: Parse | None = None, all_sources: bool = False
) -> Iterator[Block]:
    first, contents = pieces[0], list(map(ended, pieces))
    read = first.format.read
    if isinstance(first.format, Raw):
        read = partial(first.format.read, parse=parse)
    data, bounds = b"".join(contents), np.cumsum([0, *map(len, contents)]).tolist()
    sources = Sources(pieces, data, bounds)
    batches: list[Records] = []
    block = None
    with name_block_errors(pieces, bounds):
        for table, records in read(data, reading):
            if block:
                yield block
            frames, quotations = (
                (table, None) if isinstance(table, FrameTable) else extract_frames(table, reading)
            )
            block = Block(frames, [])
            if all_sources:
                block = Block(frames, [], sources.of_tokens(quotations, records))
            elif reading.examples and quotations and frames:
                block = Block(frames, [], sources.examples(frames, quotations, records))
            batches.append(records)
    assert block
    records = Records.joined(batches)
    reports = [
        report_piece(piece, records.within(start, stop))
        for piece, start, stop in zip(pieces, bounds, bounds[1:], strict=False)
    ]
    yield replace(block, reports=reports)
