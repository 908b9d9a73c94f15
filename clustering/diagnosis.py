"""What lies behind a clustering's scores: what chance would get, and which verbs are misplaced."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.gold import Gold
from verbclasses.clustering.measures import Scores, pair_share, score

SHUFFLES = 5


@dataclass(frozen=True)
class Verdict:
    cluster: str
    main_class: str | None  # None if no two of its verbs share a class
    verbs: int  # that the gold has
    misplaced: dict[str, list[str]]  # the verbs outside the main class, with their own classes


@dataclass(frozen=True)
class Assessment:
    name: str  # of the gold
    clustering: Clustering
    gold: Gold
    scores: Scores

    @cached_property
    def chance(self) -> dict[str, float]:
        return chance_scores(self.clustering, self.gold)

    @cached_property
    def mates(self) -> float:
        return mate_share(self.clustering, self.gold)


def chance_scores(clustering: Clustering, gold: Gold) -> dict[str, float]:
    """By title: the mean for the same clusters, with their gold verbs dealt out at random."""
    verbs = sorted(gold.keys() & set().union(*clustering.clusters.values()))
    generator = np.random.default_rng(0)
    sums: Counter[str] = Counter()
    for _ in range(SHUFFLES):
        dealt = dict(
            zip(verbs, map(verbs.__getitem__, generator.permutation(len(verbs))), strict=True)
        )
        clusters = {
            name: {dealt.get(verb, verb): weight for verb, weight in members.items()}
            for name, members in clustering.clusters.items()
        }
        sums.update(score(Clustering(clusters, clustering.left_out), gold).titled())
    return {title: total / SHUFFLES for title, total in sums.items()}


def mate_share(clustering: Clustering, gold: Gold) -> float:
    """The chance that a verb shares a class with another, drawn at random from its cluster."""
    known = [gold.keys() & verbs.keys() for verbs in clustering.clusters.values()]
    proper = [verbs for verbs in known if len(verbs) > 1]
    return sum(len(verbs) * pair_share(verbs, gold) for verbs in proper) / (
        sum(map(len, proper)) or 1
    )


def verdicts(clustering: Clustering, gold: Gold) -> list[Verdict]:
    """For the clusters that have two gold verbs or more."""
    found = []
    for name in clustering.clusters:
        verbs = [verb for verb in clustering.surest(name) if verb in gold]
        if len(verbs) > 1:
            classes = Counter(label for verb in verbs for label in sorted(gold[verb]))
            [(commonest, size)] = classes.most_common(1)
            main = commonest if size > 1 else None
            misplaced = {verb: sorted(gold[verb]) for verb in verbs if main not in gold[verb]}
            found.append(Verdict(name, main, len(verbs), misplaced))
    return found
