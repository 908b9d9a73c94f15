"""The entry point. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import sys
from functools import partial

import click

from verbclasses.cli import classes, corpus, lexicon, queries, runs
from verbclasses.cli.ending import exit_code_of
from verbclasses.cli.startup import do_without_pandas, reopen_standard_streams, tune_process
from verbclasses.cli.terminal import start_logging

_SECTIONS = {
    "Read a corpus": [runs.run, runs.count, corpus.parse, corpus.frames],
    "Look verbs up": [
        *(lexicon.show, lexicon.compare, lexicon.report),
        *(queries.export, queries.similar, queries.plausibility),
    ],
    "Verb classes": [classes.cluster, classes.classify, classes.evaluate, classes.replicate],
    "Look after tables": [runs.diff, runs.merge, runs.check],
}
_MAY_PARSE = "run", "count", "parse", "frames", "diff"  # and a user's own model may need pandas


class _Sections(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{one.name:12}", one.get_short_help_str(99)) for one in section]
                )


def main() -> None:
    reopen_standard_streams()
    tune_process()
    try:
        sys.exit(exit_code_of(partial(commands, prog_name="verbclasses", standalone_mode=False)))
    finally:
        gc.freeze()  # or Python would search them all again as it exits


@click.group(
    cls=_Sections,
    commands=[command for section in _SECTIONS.values() for command in section],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="verbclasses")
@click.option("--verbose", is_flag=True, help="Show Beam's log, and tracebacks.")
def commands(verbose: bool) -> None:
    """Learn frames, selectional preferences and verb classes from an English corpus.

    INPUT is a file, folder or glob of text, JSON Lines, BNC XML, Penn trees, CoNLL files,
    verticals, DocBins or frame tokens. DIR is a folder of tables.
    """
    start_logging(verbose)
    if click.get_current_context().invoked_subcommand not in _MAY_PARSE:
        do_without_pandas()
