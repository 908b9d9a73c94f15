"""Shards to Avro files."""

import zlib
from collections.abc import Iterator

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.columns import total
from verbclasses.core.manifest import TableFile
from verbclasses.core.schemas import LAYOUTS
from verbclasses.core.shards import encode_shard
from verbclasses.transforms import metrics
from verbclasses.transforms.coders import Shard
from verbclasses.transforms.files import write_bytes


class WriteTables(beam.PTransform):
    """Writes each `Shard` to a file of its own in `folder`, and gives the `TableFile`s.

    A shard always has the same name and bytes, so a retried bundle does no harm.
    """

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._folder = folder

    def expand(self, shards: beam.PCollection) -> beam.PCollection:
        return shards | "Write" >> beam.FlatMap(_write, self._folder)


def _write(shard: Shard, folder: str) -> Iterator[TableFile]:
    (table, number), rows = shard
    if len(rows.table):
        name = f"{table}-{number:02}.avro"
        data = encode_shard(LAYOUTS[table], rows.table)
        write_bytes(FileSystems.join(folder, name), data)
        metrics.TABLE_FILES.inc()
        yield TableFile(table, number, name, len(rows.table), total(rows.table), zlib.crc32(data))
