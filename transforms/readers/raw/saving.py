"""Parts of unparsed files to CoNLL-U: the plain twin of the `SaveParses` transform."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from verbclasses.core.files import Opener
from verbclasses.core.printing import inert
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.pieces import Part, ended, name_block_errors, read_pieces
from verbclasses.transforms.readers.raw.parser import load_parser
from verbclasses.transforms.readers.raw.passages import Passage, Raw
from verbclasses.transforms.readers.records import Records
from verbclasses.transforms.readers.reports import PieceReport, report_piece
from verbclasses.transforms.readers.verdicts import ErrorLimit


@dataclass(frozen=True)
class Parses:
    place: tuple[str, int, int]  # the file, the piece's offset, and the number of the batch
    conllu: bytes
    reports: list[PieceReport]  # a piece's report comes last, and alone


def parse_parts(
    parts: Iterable[Part], block_bytes: int, reading: Reading, opener: Opener
) -> Iterator[Parses]:
    error_limit = ErrorLimit()
    for part in parts:
        for piece in read_pieces(part, block_bytes, reading, opener):
            assert isinstance(piece.format, Raw)
            namer = partial(_name, os.path.basename(piece.path), piece.offset)
            parse = partial(load_parser(reading.model).parse, namer=namer)
            batches: list[Records] = []
            with name_block_errors([piece], [0]):
                for conllu, _, records in piece.format.parse(ended(piece), reading, parse):
                    yield Parses((piece.path, piece.offset, len(batches)), conllu, [])
                    batches.append(records)
            report = report_piece(piece, Records.joined(batches))
            error_limit.add_reports([report])
            yield Parses((piece.path, piece.offset, len(batches)), b"", [report])


def _name(file: str, offset: int, passage: Passage) -> str:
    """A `sent_id` has no white space, and nothing that could control a terminal."""
    name = f"{file}:{passage.name or offset + passage.offset}"
    return inert(re.sub(r"[\s\ud800-\udfff]", "_", name))
