"""Prints the quality tables of docs/results.md, for the tuning sets and the test sets.

GOLD holds levin.tsv and the folders tune/ and test/.
"""

import argparse
import random
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from trials import (
    Trial,
    average,
    clustering_trial,
    headless_trial,
    plausibility_trial,
    similarity_trial,
    tenfold,
    with_interval,
)

import verbclasses
from verbclasses import Tables
from verbclasses.clustering.classifier import LIKELY
from verbclasses.clustering.gold import Gold, read_gold
from verbclasses.clustering.space.usage import usage_of

SEEDS = range(10)
CLASSIFIED_TOKENS = 40
TOKENS_A_VERB = 5, 10, 30, 100, 1000
AS_IN_PAPER = {"method": "iterative", "clusters": None}
CONFIDENCES = 0, 0.4, 0.6, 0.8
ABLATION = [
    ("frames", "paper"),
    ("preferences", "paper"),
    ("preferences", "lexicographer"),
    ("preferences", "fitted"),
    ("corpus", "paper"),
    ("all", "paper"),
]


@dataclass(frozen=True)
class Split:
    """The tuning sets, or the test sets."""

    folder: Path
    wide: list[Gold]  # 17 classes of 12
    narrow: list[Gold]  # 30 classes of 5
    senses: list[Gold]

    @classmethod
    def read(cls, folder: Path) -> Split:
        patterns = "levin-17x12*", "levin-30x5*", "*all-senses*"
        return cls(folder, *([*map(read_gold, sorted(folder.glob(name)))] for name in patterns))


def cluster(tables: Tables, golds: list[Gold], measure: str, **options: Any) -> list[Trial]:
    """For F, into as many clusters as the gold has classes, unless `options` says otherwise."""
    trials = []
    for gold in golds:
        true = {"clusters": len(set().union(*gold.values()))} if measure == "f" else {}
        clustering = verbclasses.cluster(tables, list(gold), **true | options)
        trials.append(clustering_trial(clustering, gold, measure))
    return trials


def headlines(tables: Tables, split: Split) -> None:
    rows: dict[str, tuple[list[Gold], str, dict[str, Any]]] = {
        "F, 17 classes of 12": (split.wide, "f", {}),
        "F, 17 of 12, no --clusters": (split.wide, "f", {"clusters": None}),
        "F, 30 classes of 5": (split.narrow, "f", {}),
        "F, 30 of 5, no --clusters": (split.narrow, "f", {"clusters": None}),
        "F, 17 of 12, the paper's method": (split.wide, "f", AS_IN_PAPER),
        "F, 30 of 5, the paper's method": (split.narrow, "f", AS_IN_PAPER),
    }
    if korhonen := [*map(read_gold, split.folder.glob("*predominant*"))]:
        rows["Modified purity, 42 clusters"] = korhonen, "modified_purity", {"clusters": 42}
        rows["F, main senses"] = korhonen, "f", {}
        rows["F, main senses, no --clusters"] = korhonen, "f", {"clusters": None}
    for measure in "precision", "recall":
        rows[f"{measure.title()}, --max-size 4"] = split.senses, measure, {"max_size": 4}
        rows[f"{measure.title()}, the paper's method"] = split.senses, measure, AS_IN_PAPER
    senses = {"soft": {}, "spectral": {}, "latent": {"features": "preferences"}}
    for method, options in senses.items():
        rows[f"Normalised F, {method}"] = split.senses, "normalised_f", {"method": method} | options
    rows["Normalised F, latent on frames"] = split.senses, "normalised_f", {"method": "latent"}
    for method in "soft", "spectral":
        options = {"method": method, "clusters": 42}
        rows[f"Normalised F, {method}, 42 clusters"] = split.senses, "normalised_f", options

    heading("Clusters", "Seed 0", f"Over {len(SEEDS)} seeds: mean (range)")
    for name, (golds, measure, options) in rows.items():
        by_seed = [cluster(tables, golds, measure, seed=seed, **options) for seed in SEEDS]
        scores = [*map(average, by_seed)]
        spread = f"{mean(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})"
        line(name, with_interval(by_seed[0]), spread)


def confidences(tables: Tables, split: Split) -> None:
    """A verb is placed well if it has its cluster's commonest class, and is not alone in that."""
    outcomes = defaultdict(list)
    for gold in split.wide + split.narrow:
        clustering = verbclasses.cluster(tables, list(gold))
        assert clustering.grounds
        for name, verbs in clustering.clusters.items():
            [(commonest, size)] = Counter(c for verb in verbs for c in gold[verb]).most_common(1)
            for verb in verbs:
                band = bisect_right(CONFIDENCES, clustering.grounds[verb, name].confidence) - 1
                outcomes[CONFIDENCES[band]].append(size > 1 and commonest in gold[verb])
    heading("Confidence from", "Placed well", "Verbs")
    for least, placed in sorted(outcomes.items()):
        line(least, f"{mean(placed):.2f}", len(placed))


def queries(tables: Tables, split: Split, classes: Gold) -> None:
    frequent = usage_of(tables).seen(CLASSIFIED_TOKENS)
    outcomes = tenfold(tables, {verb: classes[verb] for verb in classes.keys() & frequent})
    share: Callable[[Sequence[bool]], float] = mean
    rated = split.folder / "plausibility.tsv"
    rows = {
        "classify, tenfold": Trial([right for right, _ in outcomes], share),
        "where it says likely": Trial([right for right, said in outcomes if said == LIKELY], share),
        "where it is not sure": Trial([right for right, said in outcomes if said != LIKELY], share),
        "similar": similarity_trial(tables, split.folder / "simverb.tsv"),
        "by frames and marks alone": headless_trial(tables, split.folder / "simverb.tsv"),
        "plausibility, objects": plausibility_trial(tables, rated, "obj"),
        "plausibility, subjects": plausibility_trial(tables, rated, "subj"),
    }
    heading("Queries", "Score", "Items")
    for name, trial in rows.items():
        line(name, with_interval([trial]), len(trial.items))


def ablation(tables: Tables, split: Split) -> None:
    heading("--features", "--cut", "Classes", "F, 17 of 12", "F, 30 of 5")
    for features, name in ABLATION:
        cut = defaultdict(list)
        for row in verbclasses.export(tables, "cut", cut=name).to_pylist():
            cut[row["class"]].append(row["synset"])
        recut = tables.on_cut(cut)
        trials = (
            cluster(recut, golds, "f", features=features) for golds in (split.wide, split.narrow)
        )
        line(features, name, len(cut), *map(with_interval, trials))


def rare_verbs(tokens: list[str], split: Split, scratch: Path) -> None:
    """Counts the corpus again, with only so many tokens of each gold verb."""
    thinned = set().union(*split.wide, *split.narrow)
    by_verb = defaultdict(list)
    for token in tokens:
        by_verb[token.partition(" ")[0]].append(token)
    heading("Tokens a verb, at most", "F, 17 of 12", "F, 30 of 5", "Mean confidence")
    for most in TOKENS_A_VERB:
        draw = random.Random(0).sample
        kept = (
            draw(own, most) if verb in thinned and len(own) > most else own
            for verb, own in by_verb.items()
        )
        tables = count((token for own in kept for token in own), scratch)
        scores = [
            with_interval(cluster(tables, golds, "f")) for golds in (split.wide, split.narrow)
        ]
        grounds = (verbclasses.cluster(tables, list(gold)).to_table() for gold in split.wide)
        confidence = mean(mean(table["confidence"].to_pylist()) for table in grounds)
        line(most, *scores, f"{confidence:.2f}")


def count(tokens: Iterable[str], scratch: Path) -> Tables:
    (scratch / "corpus.frames").write_text("\n".join(tokens), encoding="utf-8")
    return verbclasses.count(scratch / "corpus.frames", tempfile.mkdtemp(dir=scratch))


def heading(*cells: str) -> None:
    print()
    line(*cells)
    print("|---" * len(cells) + "|")


def line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", metavar="CORPUS")
    parser.add_argument("gold", metavar="GOLD", type=Path)
    parser.add_argument("--tune-only", action="store_true", help="for choosing settings")
    arguments = parser.parse_args()
    tokens = list(verbclasses.frames(arguments.corpus, all_marks=True))
    with tempfile.TemporaryDirectory() as scratch:
        tables = count(tokens, Path(scratch))
        for name in ["tune"] if arguments.tune_only else ["tune", "test"]:
            print(f"\n## {name}")
            split = Split.read(arguments.gold / name)
            classes = read_gold(arguments.gold / "levin.tsv")
            if name == "tune":
                tuning = set().union(*split.wide, *split.narrow, *split.senses)
                classes = {verb: classes[verb] for verb in tuning}
            headlines(tables, split)
            confidences(tables, split)
            queries(tables, split, classes)
            ablation(tables, split)
            rare_verbs(tokens, split, Path(scratch))


if __name__ == "__main__":
    main()
