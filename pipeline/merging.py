"""`verbclasses merge`: the tables that counting several runs' corpora together would give."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.errors import TablesError, some_of
from verbclasses.core.manifest import WORDNET_FILE, redact_reason
from verbclasses.core.summary import ProgressCallback
from verbclasses.core.tables import Tables
from verbclasses.pipeline.draft import Draft, describe
from verbclasses.pipeline.graph import build_graph
from verbclasses.pipeline.inputs import Corpus
from verbclasses.pipeline.launch import Launcher
from verbclasses.pipeline.publish import Run
from verbclasses.pipeline.results import take_results
from verbclasses.pipeline.reuse import reports_of
from verbclasses.transforms.files import write_bytes
from verbclasses.transforms.load import counts_of
from verbclasses.transforms.readers.reports import FileReport
from verbclasses.transforms.release import versions

_log = logging.getLogger(__name__)


def merge_tables(
    sources: Sequence[Tables],
    run: Run,
    launcher: Launcher,
    progress: ProgressCallback | None,
    fork: bool,
    examples: bool | None,
) -> Draft:
    for at, source in enumerate(sources):
        for other in sources[:at]:
            if mismatch := other.manifest.mismatch(source.manifest):
                raise TablesError(f"cannot merge {other.folder} and {source.folder}: {mismatch}")
    _check_overlap(sources)
    manifests = [source.manifest for source in sources]
    reports = [report for manifest in manifests for report in reports_of(manifest)]
    corpus = Corpus([], [], sum(report.input.bytes for report in reports))
    # Only a run that parsed says how.
    leader = max(manifests, key=lambda manifest: "parser" in manifest.versions)
    strict = all(manifest.settings.strict for manifest in manifests)
    examples = run.resolve_examples(examples) and any(m.settings.examples for m in manifests)
    if not examples:
        reports = list(map(_redact_report, reports))
    settings = replace(leader.settings, shards=corpus.shards, strict=strict, examples=examples)
    attachments = {}
    if settings.wordnet_file:
        write_bytes(FileSystems.join(run.path, WORDNET_FILE), sources[0].read_file(WORDNET_FILE))
        attachments[WORDNET_FILE] = leader.attachments[WORDNET_FILE]
    counted = [file for source in sources for file in counts_of(source, examples)]
    build = partial(build_graph, batches=[], counted=counted, folder=run.path, settings=settings)
    launcher.run(build, corpus, progress, fork)
    _, written = take_results(run.path)
    ignored = sorted({path for manifest in manifests for path in manifest.ignored})
    used = leader.versions | versions() | {"frame_rules": leader.versions["frame_rules"]}
    return describe(
        run, run.name, reports, ignored, written, attachments, settings, used, merged=True
    )


def _redact_report(report: FileReport) -> FileReport:
    skipped = [replace(entry, reason=redact_reason(entry.reason)) for entry in report.skipped]
    return replace(report, skipped=skipped)


def _check_overlap(sources: Sequence[Tables]) -> None:
    """Counting takes a file once however often it is named, but a copy of it again."""
    owners: dict[tuple[str, str], Tables] = {}
    contents: Counter[str] = Counter()
    for source in sources:
        files = [file for file in source.manifest.inputs if file.records]
        for file in files:
            if other := owners.get((file.path, file.digest)):
                raise TablesError(
                    f"cannot merge {other.folder} and {source.folder}: both counted {file.path}"
                )
        owners |= {(file.path, file.digest): source for file in files}
        contents.update({file.digest for file in files})
    if copies := [path for path, digest in owners if digest and contents[digest] > 1]:
        _log.warning("Files with the same content, each of which counts: %s", some_of(copies))
