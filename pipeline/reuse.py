"""What the published tables already hold of a corpus."""

from dataclasses import replace
from itertools import islice

from verbclasses.core.manifest import Manifest
from verbclasses.pipeline.plans import by_key, take
from verbclasses.transforms.readers.pieces import Part
from verbclasses.transforms.readers.reports import FileReport


def counted_already(old: Manifest, files: list[Part]) -> list[FileReport]:
    """The reports of a run's files under their present names; none, if any of them is gone."""
    same = take(by_key(files), [file.key for file in old.inputs])
    return [
        FileReport(
            replace(report.input, path=file.path),
            [replace(entry, path=file.path) for entry in report.skipped],
            reused=True,
        )
        for file, report in zip(same, reports_of(old), strict=False)
    ]


def reports_of(manifest: Manifest) -> list[FileReport]:
    skipped = iter(manifest.skipped)
    return [FileReport(file, list(islice(skipped, file.skipped)), True) for file in manifest.inputs]
