"""Frame tokens to merged counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import apache_beam as beam
import pyarrow as pa

from verbclasses.core.columns import sort_by_key, sum_by_key
from verbclasses.core.examples import choose
from verbclasses.core.schemas import EXAMPLES
from verbclasses.core.shards import split_into_shards
from verbclasses.transforms.coders import PartialCounts, Rows, RowsCoder, Shard
from verbclasses.transforms.frames.blocks import Block
from verbclasses.transforms.frames.counts import count_frames
from verbclasses.transforms.read import Place
from verbclasses.transforms.readers.reports import PieceReport

_BATCH_ROWS = 4_000_000
_UNMERGED_ROWS = 500_000


@dataclass(frozen=True)
class Counted:
    place: Place
    tables: dict[str, pa.Table]
    reports: list[PieceReport]


class CountPerInput(beam.PTransform):
    """`(Place, Block)`s to `Counted`s, for each stretch of a large file or batch of small ones."""

    def expand(self, blocks: beam.PCollection) -> beam.PCollection:
        return blocks | "Count" >> beam.MapTuple(_count)


class MergeIntoShards(beam.PTransform):
    """`PartialCounts` to sorted `Shard`s, in which each key stands once."""

    def __init__(self, shards: int) -> None:
        super().__init__()
        self._shards = shards

    def expand(self, counts: beam.PCollection) -> beam.PCollection:
        # Each piece of a shard has a fixed cost, so a worker adds up many inputs before it splits.
        batches = beam.BatchElements(
            _BATCH_ROWS, _BATCH_ROWS, element_size_fn=_size, record_metrics=False
        )
        return (
            counts
            | batches
            | "Shard" >> beam.FlatMap(_shard, self._shards)
            | beam.CombinePerKey(_AddRows())
        )


def _count(place: Place, block: Block) -> Counted:
    examples = {} if block.sources is None else {EXAMPLES.name: block.sources}
    return Counted(place, count_frames(block.frames) | examples, block.reports)


def _size(counts: PartialCounts) -> int:
    return len(counts[1].table)


def _shard(batch: list[PartialCounts], shards: int) -> Iterator[Shard]:
    by_name = defaultdict(list)
    for name, rows in batch:
        by_name[name].append(rows)
    for name, parts in by_name.items():
        for number, table in split_into_shards(_add(parts), shards):
            yield (name, number), Rows(table)


def _add(parts: list[Rows]) -> pa.Table:
    tables = [rows.table for rows in parts]
    if _are_examples(parts):
        return choose(tables)
    return tables[0] if len(tables) == 1 else sum_by_key(pa.concat_tables(tables))


def _are_examples(parts: list[Rows]) -> bool:
    return tuple(parts[0].table.column_names) == EXAMPLES.columns


@beam.typehints.with_input_types(Rows)
@beam.typehints.with_output_types(Rows)
class _AddRows(beam.CombineFn):
    """Tables wait in a list, and are summed when they outgrow the sum so far."""

    def create_accumulator(self) -> list[Rows]:
        return []

    def add_input(self, waiting: list[Rows], rows: Rows) -> list[Rows]:
        waiting.append(rows)
        first, *later = (len(rows.table) for rows in waiting)
        return [Rows(_add(waiting))] if sum(later) > max(first, _UNMERGED_ROWS) else waiting

    def merge_accumulators(self, accumulators: Iterable[list[Rows]]) -> list[Rows]:
        merged: list[Rows] = []
        for waiting in accumulators:
            for rows in waiting:
                merged = self.add_input(merged, rows)
        return merged

    def compact(self, waiting: list[Rows]) -> list[Rows]:
        return [Rows(_add(waiting))]

    def extract_output(self, waiting: list[Rows]) -> Rows:
        table = _add(waiting)
        return Rows(table if _are_examples(waiting) else sort_by_key(table))

    def get_accumulator_coder(self) -> beam.coders.Coder:
        return beam.coders.ListCoder(RowsCoder())
