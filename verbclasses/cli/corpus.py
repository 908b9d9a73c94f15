"""The commands that read a corpus and write no tables."""

import re
from itertools import batched
from typing import Any

import click

import verbclasses
from verbclasses.cli import notes, options, runs
from verbclasses.cli.terminal import note, progress_bar
from verbclasses.core.printing import BIDI_CONTROLS

_LINES_AT_ONCE = 4096
_BIDI_CONTROL = re.compile(f"[{BIDI_CONTROLS}]")  # tokens have all other controls escaped


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--all-marks", is_flag=True, help="Add tense, and coordinated and governing verbs.")
@click.option("--table", is_flag=True, help="Print a table, with each token's file and sentence.")
@options.reading
@options.coding
@options.output_file
def frames(inputs: tuple[str, ...], table: bool, output: str | None, **settings: Any) -> None:
    """Print a corpus's frame tokens, one a line."""
    from verbclasses.api.arguments import reading_of
    from verbclasses.cli.output import check_not_corpus, prepare_output
    from verbclasses.core.notation import percent_encode
    from verbclasses.pipeline.outputs import FRAMES, TABLE_FORMATS, TSV

    # One token a line is a TSV file too, of one column.
    destination = prepare_output(output, TABLE_FORMATS if table else [FRAMES, TSV])
    names = "format", "encoding", "columns", "text_field", "model"
    check_not_corpus(destination, inputs, reading_of(**{name: settings[name] for name in names}))
    if table:
        destination.write_tables(verbclasses.tokens(inputs, **settings))
        return
    with destination.open() as file:
        for lines in batched(verbclasses.frames(inputs, **settings), _LINES_AT_ONCE, strict=False):
            file.write(_BIDI_CONTROL.sub(percent_encode, "\n".join([*lines, ""])).encode())


@click.command(context_settings=runs.WITH_BEAM_OPTIONS)
@click.argument("arguments", nargs=-1, required=True, metavar="INPUT... [BEAM OPTIONS]")
@click.option(
    "--output",
    "-o",
    default="-",
    metavar="PATH",
    help="A file; or a folder, to get one for each input.  [default: standard output]",
)
@options.workers
@options.reading
def parse(arguments: tuple[str, ...], **settings: Any) -> None:
    """Parse text with spaCy, and save it as CoNLL-U."""
    inputs, beam_options = runs.without_dry_run(arguments)
    with progress_bar(writes_tables=False) as progress:
        read = verbclasses.parse(
            inputs, beam_options=beam_options, progress=progress, fork=runs.FORK, **settings
        )
    sentences, skipped = sum(file.records for file in read), sum(file.skipped for file in read)
    note(f"Parsed {sentences:,} sentences; {skipped:,} set aside as malformed.")
    notes.unparsed(read)
