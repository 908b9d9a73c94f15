"""One score on one gold file, kept in a form that can be resampled."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from scipy.stats import spearmanr

import verbclasses
from verbclasses import Clustering, Tables
from verbclasses.clustering.gold import Gold
from verbclasses.clustering.similarity import Likeness
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core.sheets import read_sheet

RESAMPLES = 300
FOLDS = 10


@dataclass(frozen=True)
class Trial:
    items: Sequence[Any]  # verbs, or rated pairs
    statistic: Callable[[Sequence[Any]], float]


def average(trials: Sequence[Trial]) -> float:
    return mean(trial.statistic(trial.items) for trial in trials)


def with_interval(trials: Sequence[Trial]) -> str:
    """The mean score and a 95% normal bootstrap interval, with the clusters held fixed."""
    draw = random.Random(0).choices
    means = [
        mean(trial.statistic(draw(trial.items, k=len(trial.items))) for trial in trials)
        for _ in range(RESAMPLES)
    ]
    return f"{average(trials):.3f} ± {1.96 * stdev(means):.3f}"


def clustering_trial(clustering: Clustering, gold: Gold, measure: str) -> Trial:
    def statistic(verbs: Sequence[str]) -> float:
        # A verb that is drawn twice counts as two verbs.
        copies: dict[str, list[str]] = {}
        for at, verb in enumerate(verbs):
            copies.setdefault(verb, []).append(f"{verb} {at}")
        clusters = {
            name: {
                copy: weight for verb, weight in members.items() for copy in copies.get(verb, ())
            }
            for name, members in clustering.clusters.items()
        }
        classes = {copy: gold[verb] for verb in copies for copy in copies[verb]}
        return getattr(verbclasses.evaluate(Clustering(clusters, []), classes), measure)

    return Trial(list(gold), statistic)


def tenfold(tables: Tables, gold: Gold) -> list[tuple[bool, str]]:
    """For each verb, unseen by `classify`: whether its top class is right, and the verdict."""
    verbs = sorted(gold)
    random.Random(0).shuffle(verbs)
    outcomes = []
    for fold in range(FOLDS):
        held_out = verbs[fold::FOLDS]
        known = {verb: gold[verb] for verb in gold.keys() - held_out}
        rows = verbclasses.classify(tables, held_out, known, top=1).to_pylist()
        outcomes += [(row["class"] in gold[row["verb"]], row["verdict"]) for row in rows]
    return outcomes


def similarity_trial(tables: Tables, path: Path) -> Trial:
    return _correlation(verbclasses.similarity(tables, path).to_pylist(), path)


def headless_trial(tables: Tables, path: Path) -> Trial:
    """The similarity by which `show` finds neighbours in tables that have no stored vectors."""
    likeness = Likeness.without_heads(space_of(tables, ALL))
    pairs = verbclasses.similarity(tables, path).to_pylist()
    return _correlation([{"score": likeness.score(p["verb"], p["other"])} for p in pairs], path)


def plausibility_trial(tables: Tables, path: Path, slot: str) -> Trial:
    rows = verbclasses.plausibility(tables, path).to_pylist()
    return _correlation([row if row["slot"] == slot else {"score": None} for row in rows], path)


def _correlation(rows: list[dict[str, Any]], path: Path) -> Trial:
    ratings = [float(row["rating"]) for row in read_sheet(path, ["rating"])]
    pairs = zip((row["score"] for row in rows), ratings, strict=True)
    covered = [pair for pair in pairs if pair[0] is not None]
    return Trial(covered, lambda drawn: float(spearmanr(drawn).statistic))
