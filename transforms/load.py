"""Stored counts, of blocks or of whole runs, on their way into a merge."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import apache_beam as beam

from verbclasses.core import schemas
from verbclasses.core.avro_decoding import decode_records
from verbclasses.core.examples import uncoded
from verbclasses.core.manifest import TableFile
from verbclasses.core.shards import read_blocks
from verbclasses.core.tables import Tables, read_checked
from verbclasses.transforms.coders import PartialCounts, Rows
from verbclasses.transforms.files import absolute, open_raw
from verbclasses.transforms.saved_counts import Saved

_FILES_AT_ONCE = 4  # decoding takes a number of steps that does not grow with the files


@dataclass(frozen=True)
class Published:
    """A few files of one table of a run."""

    folder: str
    files: list[TableFile]

    def load(self) -> Iterator[PartialCounts]:
        layout = schemas.LAYOUTS[self.files[0].table]
        contents = (read_checked(f"{self.folder}/{f.name}", f.crc32, open_raw) for f in self.files)
        blocks = [block for data in contents for block in read_blocks(data, None)]
        table = decode_records(layout, blocks, None)
        yield layout.name, Rows(uncoded(table) if layout == schemas.EXAMPLES else table)


def counts_of(tables: Tables, examples: bool = True) -> list[Published]:
    """The files from which the run's other tables follow."""
    found = []
    for name in schemas.COUNTED:
        if name == schemas.EXAMPLES.name and not examples:
            continue
        files = [file for file in tables.manifest.files if file.table == name]
        files.sort(key=lambda file: file.rows)
        groups = -(-len(files) // _FILES_AT_ONCE)
        found += [Published(absolute(tables.run_folder), files[at::groups]) for at in range(groups)]
    return found


class LoadCounts(beam.PTransform):
    """A tuple of collections of `Saved` blocks and `Published` files, to `PartialCounts`."""

    def expand(self, stored: Any) -> beam.PCollection:
        return stored | beam.Flatten() | beam.Reshuffle() | "Load" >> beam.FlatMap(_load)


def _load(stored: Saved | Published) -> Iterator[PartialCounts]:
    return stored.load()
