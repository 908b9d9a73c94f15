"""Corpus files to frame tokens."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import apache_beam as beam

from verbclasses.core.errors import CorpusError
from verbclasses.core.reading import Reading
from verbclasses.transforms import metrics
from verbclasses.transforms.batch import Batch, check_unchanged
from verbclasses.transforms.files import open_raw
from verbclasses.transforms.frames.blocks import Block, read_blocks
from verbclasses.transforms.readers.pieces import BLOCK_BYTES, split
from verbclasses.transforms.readers.reports import (
    FileReport,
    PieceReport,
    count_sentences,
    report_file,
)
from verbclasses.transforms.release import check_versions, versions
from verbclasses.transforms.saved_parses import Listing, ListParses, SavedParses


class Place(NamedTuple):
    """Which block of which share."""

    share: Batch
    number: int
    is_last: bool


class SpreadParts(beam.PTransform):
    """`Batch`es to shares of them, which are dealt out among the workers."""

    def __init__(self, reading: Reading, block_bytes: int = BLOCK_BYTES) -> None:
        super().__init__()
        if block_bytes < 1:
            raise ValueError("block_bytes must be positive")
        self._settings = block_bytes, reading

    def expand(self, batches: beam.PCollection) -> beam.PCollection:
        return batches | "Split" >> beam.FlatMap(_split, *self._settings) | beam.Reshuffle()


class ReadFrames(beam.PTransform):
    """Shares of `Batch`es to `(Place, Block)`s.

    If the job `parses`, workers must have the same model, and they reuse the parses that are saved
    in the `earlier` folders.
    """

    def __init__(
        self,
        reading: Reading,
        block_bytes: int = BLOCK_BYTES,
        parses: bool = False,
        earlier: Sequence[str] = (),
    ) -> None:
        super().__init__()
        submitted = versions(reading.model if parses else None)
        self._settings = (
            block_bytes,
            reading,
            submitted,
            SavedParses(reading.model, reading.examples),
        )
        self._earlier = earlier if parses else ()

    def expand(self, shares: beam.PCollection) -> beam.PCollection:
        listings = ()
        if self._earlier:
            folders = shares.pipeline | "Earlier" >> beam.Create(self._earlier, reshuffle=False)
            listings = beam.pvalue.AsIter(folders | ListParses())
        return shares | "Read" >> beam.FlatMap(_read, *self._settings, listings)


class ReportFiles(beam.PTransform):
    """Anything with `reports` of pieces to one `FileReport` a file."""

    def expand(self, blocks: beam.PCollection) -> beam.PCollection:
        return (
            blocks
            | "Key" >> beam.FlatMap(_reports_by_path)
            | beam.GroupByKey()
            | "Report" >> beam.MapTuple(_report)
        )


def _split(batch: Batch, block_bytes: int, reading: Reading) -> list[Batch]:
    if len(batch.parts) > 1:
        return [batch]
    parts = split(batch.parts[0], block_bytes, reading, open_raw)
    return [replace(batch, parts=[part]) for part in parts]


def _read(
    share: Batch,
    block_bytes: int,
    reading: Reading,
    submitted: dict[str, str],
    parses: SavedParses,
    earlier: Iterable[Listing],
) -> Iterator[tuple[Place, Block]]:
    check_versions(submitted, reading.model)
    parse = partial(parses.parse, share.folder, earlier)
    blocks = read_blocks(share.parts, block_bytes, reading, open_raw, parse)
    try:
        for number, (block, following) in enumerate(pairwise(chain(blocks, [None]))):
            assert block is not None
            read = {report.path for report in block.reports}
            check_unchanged(part for part in share.parts if part.path in read or not read)
            metrics.INPUT_BYTES.inc(sum(report.stored_size for report in block.reports))
            metrics.VERB_TOKENS.inc(len(block.frames))
            yield Place(share, number, following is None), block
    except CorpusError:
        check_unchanged(share.parts)  # a file that is being written looks damaged
        raise


def _reports_by_path(block: Any) -> list[tuple[bytes, PieceReport]]:
    # Beam's coder for `str` rejects a file name that is not UTF-8.
    return [(os.fsencode(report.path), report) for report in block.reports]


def _report(path: bytes, pieces: Iterable[PieceReport]) -> FileReport:
    report = report_file(pieces)
    metrics.SENTENCES.inc(count_sentences([report.input]))
    metrics.SKIPPED.inc(len(report.skipped))
    return report
