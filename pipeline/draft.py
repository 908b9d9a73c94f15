"""A run's tables before they are published."""

import os
from dataclasses import dataclass, replace

from verbclasses.core import schemas
from verbclasses.core.manifest import Manifest, Settings, TableFile, Totals
from verbclasses.pipeline.publish import Run
from verbclasses.transforms.readers.reports import FileReport, count_sentences


@dataclass(frozen=True)
class Draft:
    manifest: Manifest
    counted: int  # files that had to be read


def describe(
    run: Run,
    folder: str,
    reports: list[FileReport],
    ignored: list[str],
    files: list[TableFile],
    attachments: dict[str, int],
    settings: Settings,
    versions: dict[str, str],
    merged: bool = False,
) -> Draft:
    def total(layout: schemas.Layout) -> int:
        return sum(round(file.total) for file in files if file.table == layout.name)

    reports = sorted(reports, key=lambda report: report.input.path)
    inputs = [report.input for report in reports]
    totals = Totals(
        sentences=count_sentences(inputs),
        verb_tokens=total(schemas.VERB_FRAMES),
        heads=total(schemas.SLOT_NOUNS),
        classed_heads=total(schemas.SLOT_CLASSES),
        skipped=sum(file.skipped for file in inputs),
    )
    manifest = Manifest(
        folder=folder,
        previous_folder=None,  # these two are filled in on publishing
        created="",
        versions=versions,
        settings=replace(settings, model=os.path.basename(settings.model)),
        totals=totals,
        inputs=inputs,
        ignored=ignored,
        skipped=[entry for report in reports for entry in report.skipped],
        files=files,
        partial=any(file.partial for file in inputs),
        attachments=attachments,
        merged=merged,
    ).map_paths(run.normalize_path)
    return Draft(manifest, sum(not report.reused for report in reports))
