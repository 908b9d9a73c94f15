"""Unparsed files to CoNLL-U, saved in chunks."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.reading import Reading
from verbclasses.transforms import metrics
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.files import open_raw, read_bytes, write_bytes
from verbclasses.transforms.read import SpreadParts
from verbclasses.transforms.readers.pieces import BLOCK_BYTES
from verbclasses.transforms.readers.raw.saving import parse_parts
from verbclasses.transforms.readers.reports import PieceReport
from verbclasses.transforms.release import check_versions, versions


@dataclass(frozen=True)
class Chunk:
    place: tuple[str, int, int]  # chunks sort by it into the order of their file
    name: str  # of the file that holds it; empty if there is nothing to hold
    reports: list[PieceReport]


class SaveParses(beam.PTransform):
    """`Batch`es to `Chunk`s, whose CoNLL-U is written below `folder`."""

    def __init__(self, folder: str, reading: Reading) -> None:
        super().__init__()
        self._spread = SpreadParts(reading)
        self._settings = folder, reading, versions(reading.model)

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | self._spread | "Parse" >> beam.FlatMap(_parse, *self._settings)


def read_chunk(folder: str, name: str) -> bytes:
    return zlib.decompress(read_bytes(FileSystems.join(folder, name)))


def _parse(
    share: Batch, folder: str, reading: Reading, submitted: dict[str, str]
) -> Iterator[Chunk]:
    check_versions(submitted, reading.model)
    for parses in parse_parts(share.parts, BLOCK_BYTES, reading, open_raw):
        metrics.INPUT_BYTES.inc(sum(report.stored_size for report in parses.reports))
        # A bundle that is tried again writes the same files.
        name = sha256(ascii(parses.place).encode()).hexdigest() if parses.conllu else ""
        if name:
            write_bytes(FileSystems.join(folder, name), zlib.compress(parses.conllu, 1))
        yield Chunk(parses.place, name, parses.reports)
