"""Clusters and scores laid out for reading."""

from collections.abc import Mapping

import click
import numpy as np

from verbclasses.clustering import paper
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.descriptions import FrameSelection, describe_by_frames
from verbclasses.clustering.diagnosis import Assessment
from verbclasses.clustering.measures import Scores
from verbclasses.clustering.methods import PAPER_MAX_SIZE
from verbclasses.core.printing import columns, inert
from verbclasses.core.tables import Tables

_FRAMES_SHOWN = 3
_VERBS_SHOWN = 5
_METHODS = {"iterative": "Iterative clustering", "latent": "Latent classes"}
_FEATURES = {"frames": "A, frames", "preferences": "B, preferences"}


def show_clusters(clustering: Clustering, tables: Tables) -> None:
    """Each cluster with its verbs' commonest frames, on average."""
    frames = FrameSelection(most=None).apply(tables)
    described = describe_by_frames(tables, clustering.verbs, frames)
    shares = described.probabilities
    rows = [["Cluster", "Verbs", "Commonest frames"]]
    alone: list[str] = []
    for name, verbs in clustering.clusters.items():
        if len(verbs) == 1:
            alone += verbs
            continue
        mean = shares[np.searchsorted(described.verbs, list(verbs))].mean(axis=0)
        top = [at for at in np.argsort(-mean, kind="stable")[:_FRAMES_SHOWN] if mean[at]]
        commonest = ", ".join(f"{frames[at]} {mean[at]:.0%}" for at in top)
        rows.append([name, _some_verbs(clustering, name), commonest])
    if len(rows) > 1:
        _echo_columns(rows)
    if alone:
        listed = inert(f"On their own: {', '.join(alone)}")
        click.echo("\n" + click.wrap_text(listed, 100, subsequent_indent="  "))


def _some_verbs(clustering: Clustering, name: str) -> str:
    """All of a small cluster's verbs, or the surest of a large one's."""
    verbs = list(clustering.clusters[name])
    if len(verbs) <= _VERBS_SHOWN or not clustering.grounds:
        return ", ".join(verbs)
    return f"{', '.join(clustering.surest(name)[:_VERBS_SHOWN])} +{len(verbs) - _VERBS_SHOWN}"


def show_scores(assessment: Assessment) -> None:
    scores = assessment.scores
    click.echo(
        inert(f"\nAgainst {assessment.name}: {scores.verbs:,} verbs with {scores.senses:,} senses")
    )
    # One stray verb spoils a cluster for the paper's measures, so large ones score next to nothing.
    are_large = scores.clustered_verbs > PAPER_MAX_SIZE * scores.clusters
    rows = [
        ["", title, f"{value:.2f}", f"{assessment.chance[title]:.2f}"]
        for title, value in scores.titled(papers=not are_large, baselines=False).items()
    ]
    _echo_columns([["", "", "Score", "By chance"], *rows])
    flawless = f"{scores.correct_clusters:,} of {scores.clusters:,} clusters are flawless."
    if are_large:
        flawless = (
            f"Precision {scores.precision:.2f} and recall {scores.recall:.2f} count only flawless "
            "clusters, so they suit --max-size 4."
        )
    click.echo(flawless)
    click.echo(
        f"A verb shares a class with {assessment.mates:.0%} of its cluster; with "
        f"{scores.random_neighbour:.0%} of all verbs;\nand with its nearest neighbour by frames "
        f"{scores.nearest_neighbour:.0%} of the time."
    )


def show_replication(results: Mapping[tuple[str, str], Scores], tables: Tables, gold: str) -> None:
    scores = next(iter(results.values()))
    click.echo("The corpus and the verbs differ, so the figures are not strictly comparable.")
    click.echo(f"Paper: Schulte im Walde (2000), on {paper.PAPER_DATA}.")
    click.echo(
        f"Ours:  {tables.manifest.totals.verb_tokens:,} verb tokens, and {scores.verbs:,} verbs "
        f"with {scores.senses:,} senses in {inert(gold)}."
    )
    for method, title in _METHODS.items():
        by_senses = method == "latent"
        verbs = "Verbs (senses)" if by_senses else "Verbs"
        rows = [[title, "", "Clusters", "Correct", verbs, "Correct", "Recall", "Precision"]]
        for features, label in _FEATURES.items():
            rows.append([label, "ours", *_result_cells(results[method, features], by_senses)])
            rows.append(["", "paper", *_result_cells(paper.PUBLISHED[method, features], by_senses)])
        click.echo()
        _echo_columns(rows)
    click.echo()
    _echo_columns(
        [
            ["Neighbour shares a class", "ours", "paper"],
            ["Random", f"{scores.random_neighbour:.0%}", f"{paper.PAPER_RANDOM_NEIGHBOUR:.0%}"],
            ["Nearest", f"{scores.nearest_neighbour:.0%}", f"{paper.PAPER_NEAREST_NEIGHBOUR:.0%}"],
        ]
    )


def _result_cells(result: Scores | paper.Result, by_senses: bool) -> list[str]:
    def cells(clustered: int, correct: int, total: int) -> list[str]:
        return [
            str(clustered),
            str(correct),
            f"{correct / total:.0%}",
            f"{correct / (clustered or 1):.0%}",
        ]

    verbs = cells(result.clustered_verbs, result.correct_verbs, result.verbs)
    if by_senses:
        senses = cells(result.clustered_senses, result.correct_senses, result.senses)
        verbs = [f"{verb} ({sense})" for verb, sense in zip(verbs, senses, strict=True)]
    return [str(result.clusters), str(result.correct_clusters), *verbs]


def _echo_columns(rows: list[list[str]]) -> None:
    click.echo(inert("\n".join(columns(rows))))
