"""How a job tells the driver what it read and wrote: in a file, which any runner can deliver."""

import json
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.errors import TablesError
from verbclasses.core.manifest import Input, Skipped, TableFile
from verbclasses.pipeline.own_files import RESULTS_FILE
from verbclasses.transforms.files import list_files, read_bytes, remove_files, write_bytes
from verbclasses.transforms.readers.reports import FileReport


class SaveResults(beam.PTransform):
    """A tuple of collections of `FileReport`s and other small records, for `take_saved`."""

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._path = FileSystems.join(folder, RESULTS_FILE)

    def expand(self, results: Any) -> beam.PCollection:
        gathered = results | beam.Flatten() | "Gather" >> beam.GroupBy(_everything)
        return gathered | "Save" >> beam.Map(_save, self._path)


def take_saved(folder: str) -> tuple[list[FileReport], list[dict[str, Any]]]:
    """What a finished job read, in a fixed order, and the fields of its other records."""
    _require([RESULTS_FILE], list_files(folder), folder)
    results = json.loads(read_bytes(FileSystems.join(folder, RESULTS_FILE)))
    remove_files(folder, [RESULTS_FILE])
    reports = [
        FileReport(
            Input(**result["input"]),
            [Skipped(**entry) for entry in result["skipped"]],
            result["reused"],
        )
        for result in results
        if "input" in result
    ]
    others = [result for result in results if "input" not in result]
    return sorted(reports, key=attrgetter("input.path")), others


def take_results(folder: str) -> tuple[list[FileReport], list[TableFile]]:
    """What a counting job read and wrote."""
    reports, written = take_saved(folder)
    files = sorted((TableFile(**fields) for fields in written), key=attrgetter("name"))
    _require([file.name for file in files], list_files(folder), folder)
    return reports, files


def _require(names: list[str], present: set[str], folder: str) -> None:
    if missing := sorted(set(names) - present):
        raise TablesError(
            f"a worker wrote {missing[0]}, but it is not in {folder}; "
            "--output must be storage that this machine and all workers share"
        )


def _everything(_: object) -> int:
    return 0


def _save(group: tuple[int, Iterable[object]], path: str) -> None:
    _, results = group
    write_bytes(path, json.dumps(list(results), default=vars).encode())
