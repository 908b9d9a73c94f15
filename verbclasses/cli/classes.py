"""The commands that make verb classes, place verbs in them, and score them."""

import json
from dataclasses import asdict
from typing import Any

import click

import verbclasses
from verbclasses.cli import notes, options
from verbclasses.cli.terminal import note_verbs


@click.command()
@click.argument("tables", metavar="DIR")
@options.clustering
@options.cut
@click.option("--ids-from", metavar="CLUSTERS", help="Clusters that continue these keep their ids.")
@options.output_file
def cluster(tables: str, verbs: str | None, output: str | None, **settings: Any) -> None:
    """Cluster verbs: by default, all with enough evidence."""
    from verbclasses.cli.output import prepare_output

    destination = prepare_output(output)
    opened = verbclasses.open_tables(tables)
    clustering = verbclasses.cluster(opened, verbs, **settings)
    notes.clustered(clustering, opened, verbs is not None)
    destination.write_tables([clustering.to_table()])


@click.command()
@click.argument("clustering", metavar="CLUSTERS")
@options.gold
@click.option("--tables", metavar="DIR", help="For the nearest-neighbour baseline.")
@options.frame_selection
@options.as_json
@options.output_file
def evaluate(as_json: bool, output: str | None, **settings: Any) -> None:
    """Score a table of clusters against gold classes."""
    import pyarrow as pa

    from verbclasses.cli.output import prepare_output
    from verbclasses.pipeline.outputs import JSON, TABLE_FORMATS

    destination = prepare_output(output, [JSON] if as_json else [*TABLE_FORMATS, JSON])
    scores = verbclasses.evaluate(**settings)
    if destination.format == JSON:
        destination.write(json.dumps(asdict(scores), indent=1).encode() + b"\n")
    else:
        figures = scores.figures()
        values = pa.array(figures.values(), pa.float64())
        destination.write_tables([pa.table({"measure": list(figures), "value": values})])
    notes.unscored(scores)


@click.command()
@click.argument("tables", metavar="DIR")
@options.gold
@options.seed
def replicate(tables: str, gold: str | None, seed: int) -> None:
    """Print the paper's two result tables, ours beside hers."""
    from verbclasses.cli import display

    opened = verbclasses.open_tables(tables)
    results = verbclasses.replicate(opened, gold, seed=seed)
    display.show_replication(results, opened, gold or "VerbNet")
    notes.unscored(next(iter(results.values())))


@click.command()
@click.argument("tables", metavar="DIR")
@click.option("--verbs", required=True, metavar="FILE", help="The verbs to place.")
@options.gold
@options.top("How many classes to list for a verb.", 3)
@options.output_file
def classify(tables: str, output: str | None, **settings: Any) -> None:
    """Place verbs in existing classes, best first."""
    from verbclasses.cli.output import prepare_output
    from verbclasses.clustering.classifier import NOT_SURE

    destination = prepare_output(output)
    opened = verbclasses.open_tables(tables)
    table = verbclasses.classify(opened, **settings)
    doubtful = [row for row in table.to_pylist() if (row["rank"], row["verdict"]) == (1, NOT_SURE)]
    note_verbs("Not sure", [row["verb"] for row in doubtful if row["class"]])
    notes.absent(
        notes.describe_rarity(opened, "Too rare or not in the corpus"),
        [row["verb"] for row in doubtful if not row["class"]],
        opened,
    )
    destination.write_tables([table])
