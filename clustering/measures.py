"""How well clusters match gold classes. `docs/method.md` defines each measure.

>>> classes = {"a": "X", "b": "X", "c": "XY", "d": "Y", "e": "Y", "f": "Z"}
>>> gold = {verb: dict.fromkeys(names, 1.0) for verb, names in classes.items()}
>>> clusters = [dict.fromkeys(verbs, 1.0) for verbs in ("ab", "cdf", "e")]
>>> scores = score(Clustering.numbered(clusters, gold), gold)
>>> scores.recall == 2 / 6, scores.precision == 2 / 5, scores.modified_purity == 4 / 6
(True, True, True)
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.gold import Gold, by_class
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.printing import columns

# Clusters or classes: each one's verbs, with weights.
_Groups = list[dict[str, float]]


_PAPER_TITLES = {
    "precision": "Precision",
    "recall": "Recall",
    "sense_precision": "Precision by senses",
    "sense_recall": "Recall by senses",
}
_TITLES = {
    "modified_purity": "Modified purity",
    "class_accuracy": "Class accuracy",
    "f": "F",
    "adjusted_pairwise_precision": "Adjusted pairwise precision",
    "normalised_f": "Normalised purity F",
}
_BASELINE_TITLES = {
    "random_neighbour": "Baseline: random neighbour",
    "nearest_neighbour": "Baseline: nearest neighbour",
}


@dataclass(frozen=True, repr=False)
class Scores:
    verbs: int  # N: all verbs of the gold
    senses: int
    clusters: int  # of two or more gold verbs
    correct_clusters: int
    clustered_verbs: int
    clustered_senses: int
    correct_verbs: int
    correct_senses: int
    recall: float
    precision: float
    sense_recall: float
    sense_precision: float
    modified_purity: float
    class_accuracy: float | None  # None unless every gold verb has one class
    f: float | None
    adjusted_pairwise_precision: float
    normalised_purity: float
    normalised_inverse_purity: float
    normalised_f: float
    random_neighbour: float
    nearest_neighbour: float | None  # None without the tables
    missing: list[str]  # gold verbs in no cluster; they stay in N
    dropped: list[str]  # clustered verbs that the gold lacks; they are not scored

    def __repr__(self) -> str:
        rows = [["", title, f"{value:.2f}"] for title, value in self.titled().items()]
        return "\n".join([f"Scores for {self.verbs:,} verbs", *columns(rows)])

    def titled(self, papers: bool = True, baselines: bool = True) -> dict[str, float]:
        """The main measures that apply."""
        titles = (
            (_PAPER_TITLES if papers else {}) | _TITLES | (_BASELINE_TITLES if baselines else {})
        )
        values = {title: getattr(self, name) for name, title in titles.items()}
        return {title: value for title, value in values.items() if value is not None}

    def figures(self) -> dict[str, float | None]:
        """By name, with lists of verbs as their lengths."""
        return {
            name: len(value) if isinstance(value, list) else value
            for name, value in vars(self).items()
        }


def score(clustering: Clustering, gold: Gold, nearest_neighbour: float | None = None) -> Scores:
    if gold.keys().isdisjoint(clustering.verbs):
        raise VerbclassesError("the gold classes hold none of the clustered verbs")
    placed = set().union(*clustering.clusters.values())
    clusters = [
        known
        for verbs in clustering.clusters.values()
        if (known := {verb: weight for verb, weight in verbs.items() if verb in gold})
    ]
    classes = list(by_class(gold).values())
    size, senses = len(gold), sum(map(len, gold.values()))

    proper = [verbs for verbs in clusters if len(verbs) > 1]
    shared = [set.intersection(*(set(gold[verb]) for verb in verbs)) for verbs in proper]
    pairs = {
        (verb, name)
        for verbs, names in zip(proper, shared, strict=True)
        for verb in verbs
        for name in names
    }
    clustered, correct = set().union(*proper), {verb for verb, _ in pairs}
    clustered_senses = sum(len(gold[verb]) for verb in clustered)

    hard = _hardened(clusters)
    whole_classes = [dict.fromkeys(verbs, 1.0) for verbs in classes]
    purity = sum(overlap for overlap in _best_overlaps(hard, classes) if overlap > 1) / size
    accuracy = sum(_best_overlaps(whole_classes, hard)) / size if senses == size else None
    soft = [verbs for verbs in _scaled(clusters) if len(verbs) > 1]
    soft_purity = sum(_best_overlaps(soft, classes)) / size
    inverse_purity = sum(_best_overlaps(_scaled(classes), clusters)) / size

    return Scores(
        verbs=size,
        senses=senses,
        clusters=len(proper),
        correct_clusters=sum(map(bool, shared)),
        clustered_verbs=len(clustered),
        clustered_senses=clustered_senses,
        correct_verbs=len(correct),
        correct_senses=len(pairs),
        recall=len(correct) / size,
        precision=_ratio(len(correct), len(clustered)),
        sense_recall=len(pairs) / senses,
        sense_precision=_ratio(len(pairs), clustered_senses),
        modified_purity=purity,
        class_accuracy=accuracy,
        f=None if accuracy is None else _harmonic_mean(purity, accuracy),
        adjusted_pairwise_precision=_ratio(
            sum(
                pair_share(verbs, gold) * (len(verbs) - 1) / (len(verbs) + 1) for verbs in clusters
            ),
            len(clusters),
        ),
        normalised_purity=soft_purity,
        normalised_inverse_purity=inverse_purity,
        normalised_f=_harmonic_mean(soft_purity, inverse_purity),
        # The chance that another verb, drawn at random, shares a class: exact, not sampled.
        random_neighbour=pair_share(gold, gold),
        nearest_neighbour=nearest_neighbour,
        missing=sorted(gold.keys() - placed),
        dropped=sorted(placed - gold.keys()),
    )


def _memberships(groups: _Groups) -> dict[str, dict[int, float]]:
    memberships: dict[str, dict[int, float]] = {}
    for at, verbs in enumerate(groups):
        for verb, weight in verbs.items():
            memberships.setdefault(verb, {})[at] = weight
    return memberships


def _hardened(clusters: _Groups) -> _Groups:
    """Each verb in its heaviest cluster alone, so that none is counted twice."""
    hard: _Groups = [{} for _ in clusters]
    for verb, weights in _memberships(clusters).items():
        hard[max(weights, key=weights.__getitem__)][verb] = 1.0
    return hard


def _scaled(groups: _Groups) -> _Groups:
    """Each verb's weights scaled to sum to 1."""
    totals = {verb: sum(weights.values()) for verb, weights in _memberships(groups).items()}
    return [{verb: weight / totals[verb] for verb, weight in verbs.items()} for verbs in groups]


def _best_overlaps(groups: _Groups, others: _Groups) -> Iterable[float]:
    """For each group, the most weight that it has within one of `others`."""
    memberships = _memberships(others)
    for verbs in groups:
        overlaps: dict[int, float] = {}
        for verb, weight in verbs.items():
            for other in memberships.get(verb, ()):
                overlaps[other] = overlaps.get(other, 0) + weight
        yield max(overlaps.values(), default=0)


def pair_share(verbs: Iterable[str], gold: Gold) -> float:
    """The share of pairs of these verbs that have a class in common."""
    classes = list(by_class({verb: gold[verb] for verb in verbs}).values())
    kinds = Counter(frozenset(names) for names in _memberships(classes).values())
    partners = sum(
        n * (len(set().union(*(classes[at] for at in kind))) - 1) for kind, n in kinds.items()
    )
    return _ratio(partners, kinds.total() * (kinds.total() - 1))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _harmonic_mean(a: float, b: float) -> float:
    return _ratio(2 * a * b, a + b)
