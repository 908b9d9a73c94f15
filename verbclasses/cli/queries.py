"""The commands that answer with a table."""

from typing import TYPE_CHECKING, Any

import click

import verbclasses
from verbclasses.cli import notes, options
from verbclasses.cli.terminal import note_verbs

if TYPE_CHECKING:
    import pyarrow as pa


@click.command()
@click.argument("tables", metavar="DIR")
@click.argument("verb", required=False)
@click.option("--pairs", metavar="FILE", help="Score these instead: columns verb and other.")
@options.top("How many verbs to list.", 20)
@options.output_file
def similar(tables: str, verb: str | None, pairs: str | None, top: int, output: str | None) -> None:
    """List the verbs most like VERB, or score pairs of verbs."""
    from verbclasses.cli.output import prepare_output

    destination = prepare_output(output)
    if verb is not None and pairs is None:
        table = verbclasses.similar(tables, verb, top=top)
    elif pairs is not None and verb is None:
        opened = verbclasses.open_tables(tables)
        table = verbclasses.similarity(opened, pairs)
        if table["score"].null_count:
            reason = notes.describe_rarity(opened, "Too rare or not in the corpus")
            _note_unscored(table, f"a verb is {reason.lower()}")
    else:
        raise click.UsageError("Give either a VERB or --pairs.")
    destination.write_tables([table])


@click.command()
@click.argument("tables", metavar="DIR")
@click.argument("triples", metavar="FILE")
@options.output_file
def plausibility(tables: str, triples: str, output: str | None) -> None:
    """Score nouns as arguments of verbs, from 0 to 1.

    FILE has the columns verb, slot and noun. A slot is subj, obj, obj2, or pp.to and its like.
    """
    from verbclasses.cli.output import prepare_output

    destination = prepare_output(output)
    table = verbclasses.plausibility(tables, triples)
    _note_unscored(table, "the corpus lacks the verb, or hardly has the slot")
    destination.write_tables([table])


def _note_unscored(table: pa.Table, reason: str) -> None:
    unscored = table.filter(table["score"].is_null()).drop_columns("score").to_pylist()
    note_verbs(f"No score, as {reason}", ["/".join(row.values()) for row in unscored])


@click.command()
@click.argument("tables", metavar="DIR")
@click.argument("name", metavar="TABLE")
@options.verbs
@click.option("--verb", multiple=True, metavar="VERB", help="Only this verb; may be repeated.")
@options.cut
@options.frame_selection
@options.output_file
def export(
    tables: str,
    name: str,
    verbs: str | None,
    verb: tuple[str, ...],
    output: str | None,
    **settings: Any,
) -> None:
    """Print a table, such as the verb-bias norms.

    \b
    By verb:         verb-frames, slot-nouns, slot-classes, verb-features, preferences,
                     norms, examples
    For some verbs:  slot-synsets, synset-preferences, description-a, description-b
    Over all verbs:  frame-nouns, frame-classes, frame-synsets, slot-totals
    Of the run:      cut, skipped
    """
    from verbclasses.api.arguments import read_verbs
    from verbclasses.cli.output import prepare_output

    destination = prepare_output(output)
    opened = verbclasses.open_tables(tables)
    chosen = read_verbs([*verb, *(() if verbs is None else read_verbs(verbs))])
    table = verbclasses.export(opened, name, chosen or None, **settings)
    if chosen:
        counted = table.filter(table["tokens"].to_numpy() > 0) if name == "norms" else table
        found = counted["verb"].unique().to_pylist()
        notes.absent("No counts for", sorted(set(chosen).difference(found)), opened)
    destination.write_tables([table])
