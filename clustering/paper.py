"""The paper's four experiments, and its results as Schulte im Walde (2000) reports them."""

from collections.abc import Sequence
from dataclasses import dataclass

from verbclasses.clustering.baseline import nearest_neighbour_share
from verbclasses.clustering.descriptions import FrameSelection
from verbclasses.clustering.gold import Gold
from verbclasses.clustering.measures import Scores, score
from verbclasses.clustering.methods import Method, cluster_verbs
from verbclasses.core.tables import Tables

PAPER_DATA = "the BNC (5.5M sentences) and 153 verbs with 226 senses in 30 Levin classes"
PAPER_RANDOM_NEIGHBOUR = 0.05
PAPER_NEAREST_NEIGHBOUR = 0.61
_PAPER_VERBS, _PAPER_SENSES = 153, 226


@dataclass(frozen=True)
class Result:
    """One row of a result table. The paper counts senses for latent classes only."""

    clusters: int
    correct_clusters: int
    clustered_verbs: int
    correct_verbs: int
    clustered_senses: int = 0
    correct_senses: int = 0
    verbs: int = _PAPER_VERBS
    senses: int = _PAPER_SENSES


PUBLISHED = {
    ("iterative", "frames"): Result(31, 20, 90, 55),
    ("iterative", "preferences"): Result(30, 14, 81, 31),
    ("latent", "frames"): Result(80, 36, 107, 58, 159, 90),
    ("latent", "preferences"): Result(80, 22, 153, 47, 226, 56),
}


def replicate_paper(
    tables: Tables, verbs: Sequence[str], gold: Gold, selection: FrameSelection, seed: int
) -> dict[tuple[str, str], Scores]:
    """Our scores for each method and features of `PUBLISHED`."""
    nearest = nearest_neighbour_share(tables, gold, selection)
    return {
        (method, features): score(
            cluster_verbs(tables, verbs, Method(method, features, seed=seed, frames=selection)),
            gold,
            nearest,
        )
        for method, features in PUBLISHED
    }
