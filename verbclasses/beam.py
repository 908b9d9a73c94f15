"""Transforms for your own Beam pipeline. `docs/python.md` has a worked example.

    ReadCorpus, or MapFrames  ->  blocks  ->  ToTokens
                                          ->  CountFrames  ->  shards  ->  ToRows
                                                                       ->  AscendWordNet -> ToRows

Blocks and shards hold many thousands of rows as columns, which is where the speed comes from.
Their insides may change between releases; `ToTokens` and `ToRows` give plain elements.
"""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import apache_beam as beam

from verbclasses.api.arguments import Inputs, paths_of, reading_of
from verbclasses.api.keywords import FrameOptions
from verbclasses.core import schemas
from verbclasses.core.cut import read_cut
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.reading import Reading
from verbclasses.core.sheets import StrPath
from verbclasses.core.taxonomy import bundled_taxonomy
from verbclasses.pipeline.inputs import FEWEST_SHARDS, batched, find_corpus
from verbclasses.transforms import ascend
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.coders import PartialCounts, Rows, Shard
from verbclasses.transforms.count import MergeIntoShards
from verbclasses.transforms.files import stamp_of
from verbclasses.transforms.frames.blocks import Block, read_blocks
from verbclasses.transforms.frames.counts import count_frames
from verbclasses.transforms.read import ReadFrames, ReportFiles, SpreadParts
from verbclasses.transforms.readers.pieces import BLOCK_BYTES, Part
from verbclasses.transforms.readers.verdicts import check_file

_TABLES = schemas.VERB_FRAMES, schemas.SLOT_NOUNS, schemas.VERB_FEATURES, schemas.SLOT_CLASSES


class VerbToken(NamedTuple):
    verb: str
    frame: str
    voice: str
    token: str  # in the paper's notation


class ReadCorpus(beam.PTransform):
    """Files, folders or globs to blocks, with the reading and coding options of `count`."""

    def __init__(self, inputs: Inputs, *, strict: bool = False, **options: Unpack[FrameOptions]):
        super().__init__()
        self._reading, self._strict = reading_of(examples=False, **options), strict
        self._corpus = find_corpus(paths_of(inputs), self._reading)

    def expand(self, pipeline: Any) -> beam.PCollection:
        files = [replace(file, stamp=stamp_of(file.path)) for file in self._corpus.files]
        batches = pipeline | beam.Create(list(map(Batch, batched(files, BLOCK_BYTES))))
        read = ReadFrames(self._reading, parses=self._corpus.needs_parser)
        return _checked(batches | SpreadParts(self._reading) | read | beam.Values(), self._strict)


class MapFrames(beam.PTransform):
    """`(name, text)` pairs to blocks. Each is read as a file of that name and content would be."""

    def __init__(self, *, strict: bool = False, **options: Unpack[FrameOptions]):
        super().__init__()
        self._reading, self._strict = reading_of(examples=False, **options), strict

    def expand(self, documents: beam.PCollection) -> beam.PCollection:
        batches = documents | beam.BatchElements(BLOCK_BYTES, BLOCK_BYTES, element_size_fn=_size)
        return _checked(batches | "Read" >> beam.FlatMap(_read, self._reading), self._strict)


class ToTokens(beam.PTransform):
    """Blocks to a `VerbToken` for each main verb."""

    def expand(self, blocks: beam.PCollection) -> beam.PCollection:
        return blocks | beam.FlatMap(_tokens).with_output_types(VerbToken)


class CountFrames(beam.PTransform):
    """Blocks to the shards of `verb-frames`, `slot-nouns` and `verb-features`.

    A worker holds one of the `shards` in memory.
    """

    def __init__(self, shards: int = FEWEST_SHARDS) -> None:
        super().__init__()
        if shards < 1:
            raise VerbclassesError("the number of shards must be at least 1")
        self._shards = shards

    def expand(self, blocks: beam.PCollection) -> beam.PCollection:
        return blocks | "Count" >> beam.FlatMap(_count) | MergeIntoShards(self._shards)


class AscendWordNet(ascend.AscendWordNet):
    """Shards of `slot-nouns` to those of `slot-classes`. `cut` is as for `count`."""

    def __init__(self, cut: StrPath | None = None) -> None:
        super().__init__(read_cut(cut, bundled_taxonomy()))


class ToRows(beam.PTransform):
    """Shards to a dict for each row of one table, with the columns that `export` gives it."""

    def __init__(self, table: str) -> None:
        super().__init__(f"ToRows({table})")
        if table not in (names := [layout.name for layout in _TABLES]):
            raise VerbclassesError(f"the table is one of {', '.join(names)}, not {table!r}")
        self._table = table

    def expand(self, shards: beam.PCollection) -> beam.PCollection:
        return shards | beam.FlatMap(_rows, self._table)


def _checked(blocks: beam.PCollection, strict: bool) -> beam.PCollection:
    """The pipeline fails where `count` would."""
    blocks | ReportFiles() | "Check" >> beam.Map(check_file, strict)
    return blocks


def _size(document: tuple[str, str]) -> int:
    return len(document[1]) + 1


def _read(documents: list[tuple[str, str]], reading: Reading) -> Iterator[Block]:
    files = (io.BytesIO(text.encode(reading.encoding, "replace")) for _, text in documents)
    parts = [Part(name, len(text)) for name, text in documents]
    return read_blocks(parts, BLOCK_BYTES, reading, lambda _: next(files))


def _tokens(block: Block) -> Iterator[VerbToken]:
    columns = (column.to_pylist() for column in block.frames.columns().values())
    return map(VerbToken, *columns, strict=True)


def _count(block: Block) -> Iterator[PartialCounts]:
    return ((name, Rows(table)) for name, table in count_frames(block.frames).items())


def _rows(shard: Shard, table: str) -> list[dict[str, Any]]:
    (name, _), rows = shard
    return rows.table.to_pylist() if name == table else []
