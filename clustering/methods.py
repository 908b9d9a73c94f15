"""From tables and a list of verbs to clusters: choosing a description and an algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from verbclasses.clustering.clusters import Clustering, LatentClass
from verbclasses.clustering.descriptions import DESCRIPTIONS, FrameSelection
from verbclasses.clustering.grids import describe_class
from verbclasses.clustering.iterative import cluster_iteratively
from verbclasses.clustering.latent import PAPER_CLASSES, PAPER_ITERATIONS, fit_latent_classes
from verbclasses.clustering.memberships import describe_memberships, find_senses
from verbclasses.clustering.space.usage import usage_of
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL, FEATURES, FRAMES
from verbclasses.clustering.spectral import count_clusters, partition, tight_groups
from verbclasses.core.errors import VerbclassesError, some_of
from verbclasses.core.tables import Tables

SPECTRAL, SOFT, ITERATIVE, LATENT = METHODS = "spectral", "soft", "iterative", "latent"
PAPER_VERBS = 200
PAPER_MAX_SIZE = 4
MOST_VERBS = 10_000
_SENSES_PER_VERB = 2


@dataclass(frozen=True)
class Method:
    """How to cluster. What is None is left to the method."""

    name: str = SPECTRAL
    features: str | None = None
    clusters: int | None = None
    max_size: int | None = None
    seed: int = 0
    frames: FrameSelection | None = None

    def __post_init__(self) -> None:
        if self.name not in METHODS:
            raise VerbclassesError(f"method must be one of {', '.join(METHODS)}, not {self.name!r}")
        choices = DESCRIPTIONS if self.is_papers else FEATURES
        if self.features not in (None, *choices):
            raise VerbclassesError(
                f"features must be one of {', '.join(choices)} for the {self.name} method, "
                f"not {self.features!r}"
            )
        sizes = self.clusters, self.max_size
        if any(size is not None and size < 1 for size in sizes) or self.seed < 0:
            raise VerbclassesError("clusters and max_size must be positive, and seed not negative")
        if self.frames and not self.is_papers:
            raise VerbclassesError("only the iterative and latent methods choose frame types")
        if self.max_size and self.name == SOFT:
            raise VerbclassesError("soft clusters have no size limit; ask for more clusters")

    @classmethod
    def of(
        cls,
        method: str = SPECTRAL,
        frame_types: int | None = None,
        min_frame_count: int | None = None,
        **settings: Any,
    ) -> Method:
        """From users' options."""
        return cls(method, frames=FrameSelection.if_given(frame_types, min_frame_count), **settings)

    @property
    def chosen_features(self) -> str:
        return self.features or (FRAMES if self.is_papers else ALL)

    @property
    def is_papers(self) -> bool:
        return self.name in (ITERATIVE, LATENT)


def commonest_verbs(tables: Tables) -> list[str]:
    return usage_of(tables).verbs[:PAPER_VERBS]


def cluster_verbs(tables: Tables, verbs: Sequence[str] | None, method: Method) -> Clustering:
    """With no `verbs`, the method chooses them."""
    if verbs is not None and usage_of(tables).tokens.keys().isdisjoint(verbs):
        raise VerbclassesError(f"none of the verbs is in the tables: {some_of(verbs)}")
    if method.is_papers:
        return _as_in_paper(tables, commonest_verbs(tables) if verbs is None else verbs, method)

    space = space_of(tables, method.chosen_features)
    asked = space.well_attested()[:MOST_VERBS] if verbs is None else verbs
    placed = sorted(verb for verb in asked if verb in space)
    _check_size(len(placed), method)
    vectors = space.vectors(placed)
    if not placed:
        found = []
    elif not method.clusters and method.max_size and method.max_size <= PAPER_MAX_SIZE:
        found = tight_groups(vectors, space.spread, method.max_size)
    else:
        fineness = _SENSES_PER_VERB if method.name == SOFT else 1
        clusters = method.clusters or count_clusters(vectors, space.spread, fineness)
        found = partition(vectors, clusters, method.max_size, method.seed)
    members = [dict.fromkeys(rows, 1.0) for rows in found]
    if method.name == SOFT:
        members = find_senses(vectors, found, space.spread)
    return describe_memberships(space, _named(members, placed, asked))


def _as_in_paper(tables: Tables, verbs: Sequence[str], method: Method) -> Clustering:
    features, clusters, max_size = method.chosen_features, method.clusters, method.max_size
    frames = (method.frames or FrameSelection()).apply(tables)
    described = DESCRIPTIONS[features](tables, verbs, frames)
    size = len(described.verbs)
    if not size:
        raise VerbclassesError(f"none of the verbs has a chosen frame type: {some_of(verbs)}")
    _check_size(size, method)
    if method.name == ITERATIVE:
        # Someone who asks for K clusters gets K, unless they ask for a size limit too.
        limit = max_size or (None if clusters else PAPER_MAX_SIZE)
        found = cluster_iteratively(described.frequencies, limit, clusters)
        return _named([dict.fromkeys(rows, 1.0) for rows in found], described.verbs, verbs)
    observed = described.frequencies if features == FRAMES else described.probabilities
    classes = clusters or min(PAPER_CLASSES, size)
    model = fit_latent_classes(observed, classes, PAPER_ITERATIONS, method.seed)
    members = model.members(max_size or PAPER_MAX_SIZE)
    latent = [describe_class(model, at, rows, described) for at, rows in enumerate(members)]
    return _named(members, described.verbs, verbs, latent)


def _check_size(size: int, method: Method) -> None:
    if size > MOST_VERBS:
        raise VerbclassesError(
            f"{size:,} verbs are too many to cluster; the limit is {MOST_VERBS:,}"
        )
    if method.clusters and method.clusters > size:
        raise VerbclassesError(
            f"cannot make {method.clusters:,} clusters of {size:,} verbs with enough evidence"
        )


def _named(
    members: list[dict[int, float]],
    verbs: list[str],
    asked: Sequence[str],
    latent: Sequence[LatentClass] = (),
) -> Clustering:
    named = [{verbs[row]: weight for row, weight in rows.items()} for rows in members]
    return Clustering.numbered(named, asked, latent)
