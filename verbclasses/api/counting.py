"""The functions of the Python API that publish a folder of tables."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from verbclasses.api.arguments import Inputs, list_small_inputs, paths_of, reading_of
from verbclasses.api.keywords import CountOptions, FrameOptions
from verbclasses.api.opening import open_tables, warn_if_partial
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.diagnosis import Assessment
from verbclasses.clustering.measures import Scores
from verbclasses.core import bundled, summary
from verbclasses.core.errors import TablesError
from verbclasses.core.sheets import StrPath
from verbclasses.core.summary import FileChanges, ProgressCallback, Summary
from verbclasses.core.tables import Tables

if TYPE_CHECKING:
    from verbclasses.pipeline.draft import Draft
    from verbclasses.pipeline.job import Job
    from verbclasses.pipeline.publish import Run

_log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Outcome:
    tables: Tables
    summary: Summary
    clustering: Clustering | None = None
    assessment: Assessment | None = None  # None too if the gold has none of the verbs

    @property
    def scores(self) -> Scores | None:
        return self.assessment.scores if self.assessment else None

    def __repr__(self) -> str:
        return "\n".join(map(repr, filter(None, [self.tables, self.clustering, self.scores])))


def count(
    inputs: Inputs | None,
    output: StrPath,
    *,
    progress: ProgressCallback | None = None,
    fork: bool = False,
    **options: Unpack[CountOptions],
) -> Tables:
    """Counts what is new in files, folders or globs (None: the bundled sample), and publishes."""
    return publish_counts(inputs, output, progress, fork, **options).tables


def dry_run(inputs: Inputs | None, output: StrPath, **options: Unpack[CountOptions]) -> Path:
    """Builds the job that `count` would submit. Gives a new folder with its graph and package."""
    return job_of(inputs, output, **options).dry_run()


def merge(
    tables: Iterable[Tables | StrPath],
    output: StrPath,
    *,
    workers: int | None = None,
    examples: bool | None = None,
    replace_corpus: bool = False,
    beam_options: Sequence[str] = (),
    progress: ProgressCallback | None = None,
    fork: bool = False,
) -> Tables:
    """Publishes the sum of tables that were made with the same settings."""
    from verbclasses.pipeline.corpus_loss import check_loss
    from verbclasses.pipeline.launch import Launcher
    from verbclasses.pipeline.merging import merge_tables
    from verbclasses.pipeline.publish import new_run

    named = [tables] if isinstance(tables, str | os.PathLike | Tables) else list(tables)
    if not named:
        raise TablesError("no tables were named")
    launcher = Launcher(workers, beam_options)
    folders = [source.folder if isinstance(source, Tables) else source for source in named]
    launcher.check_reach(*paths_of([*folders, output]))
    with new_run(os.fspath(output)) as held:
        # Not sooner, since the output may be one of them.
        sources = list(map(open_tables, named))
        draft = merge_tables(sources, held, launcher, progress, fork, examples)
        if held.current and not replace_corpus:
            check_loss(held.current, held.tables(draft.manifest))
        return publish(held, draft, {})[0]


def publish_counts(
    inputs: Inputs | None,
    output: StrPath,
    progress: ProgressCallback | None,
    fork: bool,
    **options: Any,
) -> Outcome:
    from verbclasses.pipeline.publish import new_run

    job = job_of(inputs, output, **options)
    job.check_reach()
    with new_run(os.fspath(output)) as held:
        held.check_not_replaced(list_small_inputs(options))
        return Outcome(*publish(held, job.count(held, progress, fork), {}))


def job_of(inputs: Inputs | None, output: StrPath, **options: Any) -> Job:
    from verbclasses.pipeline.job import Job
    from verbclasses.pipeline.launch import Launcher

    paths = paths_of(bundled.FRAME_TOKENS if inputs is None else inputs)
    launcher = Launcher(options.pop("workers", None), options.pop("beam_options", ()))
    reading = {name: options.pop(name) for name in FrameOptions.__annotations__ & options.keys()}
    return Job(paths, os.fspath(output), reading_of(**reading), launcher, **options)


def publish(
    held: Run, draft: Draft, attachments: dict[str, bytes], **results: Any
) -> tuple[Tables, Summary]:
    tables = held.publish(draft.manifest, attachments)
    new, before = tables.manifest, held.current.manifest.inputs if held.current else []
    done = Summary(
        status=summary.PUBLISHED if new.folder == held.name else summary.UNCHANGED,
        started=held.started.isoformat(timespec="seconds"),
        seconds=round((datetime.now(UTC) - held.started).total_seconds(), 2),
        output=tables.folder,
        folder=new.folder,
        files=FileChanges.between(before, new.inputs, draft.counted),
        totals=new.totals,
        repaired=held.faults + held.top_faults,
        kept_edits=list(held.top_files.renamed_paths),
        **results,
    )
    held.write(summary.FILE_NAME, done.to_stored_json())
    for path in held.top_files.renamed_paths:
        # At this level it shows with --quiet too: the user must learn where their work is.
        _log.error("A file that the run did not write, or that was edited, is kept as %s", path)
    warn_if_partial(tables)
    return tables, done
