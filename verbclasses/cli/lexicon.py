"""The commands that present the lexicon."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import click
from click.core import ParameterSource

import verbclasses
from verbclasses.cli import options
from verbclasses.cli.terminal import note
from verbclasses.core.errors import TablesError

_clustering = click.option(
    "--clustering", metavar="CLUSTERS", help="A table of clusters.  [default: the run's own]"
)


@click.command()
@click.argument("tables", metavar="DIR")
@click.argument("verb")
@options.top("How many frames, heads and neighbours to list.", 10)
@_clustering
@options.as_json
@options.output_file
def show(as_json: bool, output: str | None, **settings: Any) -> None:
    """Print a verb's frames, examples, preferences and neighbours."""
    _print(partial(verbclasses.profile, **settings), as_json, output)


@click.command()
@click.argument("tables", metavar="DIR")
@click.argument("verb")
@click.argument("other", metavar="VERB")
@options.top("How many frames, and heads of a slot, to list.", 5)
@_clustering
@options.as_json
@options.output_file
def compare(as_json: bool, output: str | None, **settings: Any) -> None:
    """Print what two verbs share, and what sets them apart."""
    _print(partial(verbclasses.compare, **settings), as_json, output)


@click.command()
@click.argument("tables", metavar="DIR")
@click.option("--output", "-o", metavar="FILE", help="[default: DIR/report.html]")
@options.gold
@options.examples
@_clustering
@options.clustering
@options.cut
def report(
    tables: str,
    output: str | None,
    gold: str | None,
    examples: bool | None,
    clustering: str | None,
    **how: Any,
) -> None:
    """Write the lexicon and the clusters as one web page.

    It shows the clusters and gold classes of `run`, unless you give others or an option of
    `cluster`.
    """
    from verbclasses.cli.output import prepare_output
    from verbclasses.core.manifest import REPORT_FILE
    from verbclasses.core.top_files import are_report_examples_disabled
    from verbclasses.pipeline.outputs import HTML

    source = click.get_current_context().get_parameter_source
    is_asked = any(source(name) is not ParameterSource.DEFAULT for name in how)
    if is_asked and clustering:
        raise click.UsageError("Give either --clustering or options of `cluster`.")
    opened = verbclasses.open_tables(tables)
    if output is None:
        if opened.run_folder == opened.folder:
            raise TablesError(f"{opened.folder} is the folder of one run; name an --output")
        output = f"{opened.folder}/{REPORT_FILE}"
        if examples is None and are_report_examples_disabled(opened.beside):
            note(f"--no-examples still applies to {output}; --examples reverses it.")
            examples = False
    destination = prepare_output(output, [HTML])
    clusters = verbclasses.cluster(opened, **how) if is_asked else clustering
    page = verbclasses.report(
        opened, clustering=clusters, gold=gold, examples=examples is not False
    )
    destination.write(page.encode())
    note(f"The report is {output}")


def _print(compute_result: Callable[[], Any], as_json: bool, output: str | None) -> None:
    from verbclasses.cli.output import prepare_output
    from verbclasses.pipeline.outputs import JSON, TEXT

    destination = prepare_output(output, [JSON] if as_json else [TEXT, JSON])
    result = compute_result()
    # Escaping all but ASCII keeps control characters from the terminal too.
    text = json.dumps(asdict(result), indent=1) if destination.format == JSON else repr(result)
    destination.write(f"{text}\n".encode())
