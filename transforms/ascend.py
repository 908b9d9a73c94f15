"""Noun counts to WordNet class counts."""

import json
from collections.abc import Iterator
from functools import lru_cache

import apache_beam as beam

from verbclasses.core import schemas
from verbclasses.core.ascent import Classes, ascend
from verbclasses.core.columns import sum_by_key, total
from verbclasses.core.cut import Cut
from verbclasses.core.taxonomy import Taxonomy, bundled_taxonomy
from verbclasses.transforms import metrics
from verbclasses.transforms.coders import PartialCounts, Rows, Shard
from verbclasses.transforms.count import MergeIntoShards
from verbclasses.transforms.files import read_bytes


class PoolVerbs(beam.PTransform):
    """Merged `Shard`s to those of `frame-nouns` and `slot-totals`."""

    def __init__(self, shards: int) -> None:
        super().__init__()
        self._shards = shards

    def expand(self, counts: beam.PCollection) -> beam.PCollection:
        return counts | "Pool" >> beam.FlatMap(_pool) | MergeIntoShards(self._shards)


class AscendWordNet(beam.PTransform):
    """`Shard`s of `slot-nouns` and `frame-nouns` to those of `slot-classes` and `frame-classes`.

    `wordnet_path` holds `Taxonomy.to_bytes()`. Without it, workers use the bundled WordNet.
    """

    def __init__(self, cut: Cut, wordnet_path: str | None = None) -> None:
        super().__init__()
        if not cut:
            raise ValueError("the cut has no classes")
        self._source = json.dumps(cut), wordnet_path

    def expand(self, shards: beam.PCollection) -> beam.PCollection:
        return shards | "Ascend" >> beam.FlatMap(_ascend, *self._source)


def _pool(shard: Shard) -> Iterator[PartialCounts]:
    (name, _), nouns = shard
    if name == schemas.SLOT_NOUNS.name:
        pooled = nouns.table
        for layout in schemas.FRAME_NOUNS, schemas.SLOT_TOTALS:
            pooled = sum_by_key(pooled, layout.columns[:-1])
            yield layout.name, Rows(pooled)


def _ascend(shard: Shard, cut: str, wordnet_path: str | None) -> Iterator[Shard]:
    (name, number), nouns = shard
    if name in schemas.ASCENDED:
        classes = ascend(nouns.table, _classes(cut, wordnet_path))
        if name == schemas.SLOT_NOUNS.name:
            metrics.HEADS.inc(round(total(nouns.table)))
            metrics.CLASSED_HEADS.inc(round(total(classes)))
        yield (schemas.ASCENDED[name], number), Rows(classes)


@lru_cache(maxsize=1)
def _classes(cut: str, wordnet_path: str | None) -> Classes:
    """Built once in each worker."""
    taxonomy = Taxonomy.from_bytes(read_bytes(wordnet_path)) if wordnet_path else bundled_taxonomy()
    return Classes.on_cut(taxonomy, json.loads(cut))
