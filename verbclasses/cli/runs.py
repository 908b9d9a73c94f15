"""The commands that write a folder of tables, check one, or compare two."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

import verbclasses
from verbclasses.cli import config, notes, options
from verbclasses.cli.ending import wants_json
from verbclasses.cli.terminal import is_quiet, note, progress_bar
from verbclasses.core.errors import TablesError, VerbclassesError, some_of
from verbclasses.core.reading import Reading

if TYPE_CHECKING:
    from verbclasses import Outcome

WITH_BEAM_OPTIONS = {"ignore_unknown_options": True}
FORK = sys.platform == "linux"  # this process is ours, and uses nothing that a fork would break


@click.command(context_settings=WITH_BEAM_OPTIONS)
@click.argument("arguments", nargs=-1, metavar="[INPUT]... [BEAM OPTIONS]")
@options.counting
@options.clustering
@options.gold
@options.unattended
def run(arguments: tuple[str, ...], **settings: Any) -> None:
    """Count, cluster, score and write the report. With no INPUT, use the bundled sample.

    Clusters the verbs of --verbs, or of --gold, or else all with enough evidence, and writes
    them to DIR/clusters.tsv and DIR/report.html.
    """
    from verbclasses.cli import display
    from verbclasses.core.manifest import REPORT_FILE

    job = _job(arguments, True, settings)
    with progress_bar() as progress:
        outcome = verbclasses.run(**job, progress=progress, fork=FORK)
    _report(outcome)
    assert outcome.clustering
    notes.clustered(outcome.clustering, outcome.tables, bool(settings["verbs"] or settings["gold"]))
    if not (wants_json() or is_quiet()):
        display.show_clusters(outcome.clustering, outcome.tables)
        if outcome.assessment:
            display.show_scores(outcome.assessment)
    if outcome.scores:
        notes.unscored(outcome.scores)
    else:
        note("There are no scores: VerbNet has none of these verbs.")
    note(f"The report is {outcome.tables.folder}/{REPORT_FILE}")


@click.command(context_settings=WITH_BEAM_OPTIONS)
@click.argument("arguments", nargs=-1, metavar="INPUT... [BEAM OPTIONS]")
@options.counting
@options.unattended
def count(arguments: tuple[str, ...], **settings: Any) -> None:
    """Count a corpus in a Beam pipeline, and write its tables. A rerun counts what has changed.

    BEAM OPTIONS choose the runner, as in --runner=FlinkRunner. --dry_run only builds the job.
    """
    from verbclasses.api.counting import publish_counts

    job = _job(arguments, False, settings)
    with progress_bar() as progress:
        outcome = publish_counts(**job, progress=progress, fork=FORK)
    _report(outcome)


@click.command(context_settings=WITH_BEAM_OPTIONS)
@click.argument("arguments", nargs=-1, required=True, metavar="DIR... [BEAM OPTIONS]")
@options.output_folder
@options.workers
@options.examples
@options.replace_corpus
def merge(arguments: tuple[str, ...], **settings: Any) -> None:
    """Add up tables that were made with the same settings."""
    folders, beam_options = without_dry_run(arguments)
    with progress_bar() as progress:
        tables = verbclasses.merge(
            folders, beam_options=beam_options, progress=progress, fork=FORK, **settings
        )
    notes.counted(tables)


@click.command()
@click.argument("tables", metavar="DIR")
def check(tables: str) -> None:
    """Name any published file that is missing, damaged or out of date."""
    opened = verbclasses.open_tables(tables)
    if faults := opened.faults():
        raise TablesError(some_of(faults, "\n  "))
    note(f"All files of the current run, {opened.run_folder}, are sound.")


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@options.verbs
@options.top("How many frame shifts to list.", 100)
@options.output_file
def diff(output: str | None, **settings: Any) -> None:
    """List what changed: verbs, their frames and their clusters.

    OLD and NEW are folders of tables, or corpora. One folder alone stands for its last two runs.
    """
    from verbclasses.api.comparing import has_tables
    from verbclasses.cli.output import check_not_corpus, prepare_output
    from verbclasses.clustering.differences import CHANGES

    destination = prepare_output(output)
    if settings["new"] and destination.exists():
        for source in settings["old"], settings["new"]:
            if not has_tables(source):
                check_not_corpus(destination, [source], Reading())
    table = verbclasses.diff(**settings)
    destination.write_tables([table])
    found = Counter(table["change"].to_pylist())
    note("; ".join(f"{change}: {found[change]:,}" for change in CHANGES))


def without_dry_run(arguments: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The plain arguments, and Beam's options."""
    from verbclasses.pipeline.options import separate_beam_options

    plain, beam_options, is_dry = separate_beam_options(arguments)
    if is_dry:
        raise VerbclassesError(f"{click.get_current_context().info_name} has no dry run; count has")
    return plain, beam_options


def _job(arguments: tuple[str, ...], may_use_sample: bool, given: dict[str, Any]) -> dict[str, Any]:
    """The arguments of the API's function. With --dry_run, the command ends here."""
    from verbclasses.pipeline.options import separate_beam_options

    *typed, is_dry = separate_beam_options(arguments)
    inputs, beam_options = config.arguments(*typed)
    if not inputs:
        # A settings file that has lost its inputs must not replace the tables with the sample's.
        if not may_use_sample or click.get_current_context().default_map is not None:
            raise click.UsageError("Name an INPUT, or set inputs in a --config file.")
        note("No INPUT was named, so this counts the bundled sample of frame tokens.")
    job = given | {"inputs": inputs or None, "beam_options": beam_options}
    if is_dry:
        from verbclasses.api.runs import separate_counting

        folder = verbclasses.dry_run(inputs or None, given["output"], **separate_counting(job)[0])
        note("Dry run: nothing was submitted. The job's graph and staged package are in")
        click.echo(folder)
        sys.exit()
    return job


def _report(outcome: Outcome) -> None:
    notes.changed(outcome.summary)
    notes.counted(outcome.tables)
    if wants_json():
        click.echo(outcome.summary.to_json())
