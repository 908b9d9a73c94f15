"""Partial counts that one run keeps for the next: a file for each block of a batch.

They are saved as soon as they are made, so an interrupted run loses only the blocks in hand.
Merging starts from the files, and treats old and new ones alike.
"""

import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems

from verbclasses.core import schemas
from verbclasses.core.errors import TablesError
from verbclasses.core.manifest import redact_reason
from verbclasses.transforms import metrics
from verbclasses.transforms.archives import read_archive, write_archive
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.coders import PartialCounts, Rows, RowsCoder
from verbclasses.transforms.count import Counted
from verbclasses.transforms.frames.sources import LinesBefore, later_pieces, lines_before, with_ids
from verbclasses.transforms.readers.records import Fault
from verbclasses.transforms.readers.reports import PieceReport

COUNTS_FILE = r"\d+-\d+-\d+\.counts"
_ABOUT = "block.json"


@dataclass(frozen=True)
class Saved:
    path: str
    reports: list[PieceReport]
    batch: str
    pieces: list[tuple[str, int]]  # those whose first line its examples need
    before: LinesBefore = field(default_factory=dict)

    def load(self) -> Iterator[PartialCounts]:
        if not (members := read_archive(self.path, *schemas.COUNTED)):
            raise TablesError(f"{self.path} was removed or damaged during the run; run again")
        for name, data in zip(schemas.COUNTED, members, strict=True):
            if data:
                table = RowsCoder().decode(data).table
                if name == schemas.EXAMPLES.name:
                    table = with_ids(table, self.before).select(schemas.EXAMPLES.columns)
                yield name, Rows(table)


class FindSaved(beam.PTransform):
    """Shares of `Batch`es to two collections: the `Saved` blocks of some, and the others."""

    def expand(self, shares: beam.PCollection) -> Any:
        found = shares | "Find" >> beam.FlatMap(_find).with_outputs("unsaved", main="saved")
        return found.saved, found.unsaved


class SaveCounts(beam.PTransform):
    """`Counted` blocks to `Saved` ones. A bundle that is tried again writes the same files."""

    def __init__(self, may_keep_text: bool) -> None:
        super().__init__()
        self._may_keep_text = may_keep_text

    def expand(self, counts: beam.PCollection) -> beam.PCollection:
        return counts | "Save" >> beam.Map(_save, self._may_keep_text)


class NumberLines(beam.PTransform):
    """Tells `Saved` blocks at which line they start, which no worker knew while it read one."""

    def expand(self, blocks: beam.PCollection) -> beam.PCollection:
        return blocks | beam.GroupBy(_batch_of) | "Number" >> beam.FlatMapTuple(_number)


def _batch_of(block: Saved) -> str:
    return block.batch


def _number(_: str, batch: Iterable[Saved]) -> Iterator[Saved]:
    blocks = list(batch)
    reports = [report for block in blocks for report in block.reports]
    before = lines_before(reports)
    for block in blocks:
        own = {(file, offset): before[file, offset] for file, offset in block.pieces}
        yield replace(block, reports=[], before=own)


def _path(share: Batch, number: int) -> str:
    first = share.parts[0]
    return FileSystems.join(share.folder, f"{first.start}-{first.turn}-{number}.counts")


def _redact_report(report: PieceReport) -> PieceReport:
    faults = [
        (record, line, replace(fault, reason=redact_reason(fault.reason)))
        for record, line, fault in report.faults
    ]
    return replace(report, faults=faults)


def _save(counted: Counted, may_keep_text: bool) -> Saved:
    if not may_keep_text:
        counted = replace(counted, reports=list(map(_redact_report, counted.reports)))
    share, number, is_last = counted.place
    # Files are known by their place in the batch, since they may be renamed.
    places = {part.path: at for at, part in enumerate(share.parts)}
    reports = [vars(report) | {"path": places[report.path]} for report in counted.reports]
    examples = counted.tables.get(schemas.EXAMPLES.name)
    pieces = later_pieces(examples) if examples else []
    fields = {"is_last": is_last, "reports": reports, "pieces": pieces}
    about = json.dumps(fields, default=vars).encode()
    tables = {name: RowsCoder().encode(Rows(table)) for name, table in counted.tables.items()}
    members = {_ABOUT: about, **dict.fromkeys(schemas.COUNTED, b""), **tables}
    write_archive(_path(share, number), members)
    return Saved(_path(share, number), counted.reports, share.folder, pieces)


def _find(share: Batch) -> Iterator[Any]:
    saved = []
    for number in itertools.count():
        path = _path(share, number)
        if not (members := read_archive(path, _ABOUT, *schemas.COUNTED)):
            yield beam.pvalue.TaggedOutput("unsaved", share)
            return
        about = json.loads(members[0])
        reports = [_report(share, fields) for fields in about["reports"]]
        saved.append(Saved(path, reports, share.folder, about["pieces"]))
        if about["is_last"]:
            break
    metrics.INPUT_BYTES.inc(sum(report.stored_size for block in saved for report in block.reports))
    yield from saved


def _report(share: Batch, fields: dict[str, Any]) -> PieceReport:
    faults = [(record, line, Fault(**fault)) for record, line, fault in fields["faults"]]
    path = share.parts[fields["path"]].path
    return replace(PieceReport(**fields), path=path, faults=faults, reused=True)
