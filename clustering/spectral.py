"""Hard clusters of verb vectors, and how many to make.

Thresholds are in units of `spread`, the size of a chance similarity, so that they suit any corpus.
"""

import heapq
import warnings

import numpy as np
import scipy  # loads each part on first use, so that other commands start quickly

from verbclasses.clustering.space.matrices import principal_axes, unit
from verbclasses.core.arrays import Floats, Ints

type Groups = list[list[int]]

_FEWEST_AXES = 4
_FEWEST_RUNS, _MOST_RUNS = 20, 200
_RUN_BUDGET = 20_000_000  # in verbs times clusters
_RELATED = 1.3
_COVERED = 0.7
_TIGHT = 2.25
_TIGHTER_BY_VERB = 1.5


def partition(vectors: Floats, clusters: int, max_size: int | None, seed: int) -> Groups:
    """The consensus of many runs of k-means on the rows' own leading axes.

    Those axes are the leading eigenvectors of the centred similarities: they keep what tells
    these verbs apart, and drop what is peculiar to one of them.
    """
    if clusters == 1:
        return _limited(vectors, [list(range(len(vectors)))], max_size)
    centred = vectors - vectors.mean(axis=0)
    points = unit(centred @ principal_axes(centred, max(clusters, _FEWEST_AXES)))
    runs = np.clip(_RUN_BUDGET // (len(points) * clusters), _FEWEST_RUNS, _MOST_RUNS)
    generator = np.random.default_rng(seed)
    labels = [_k_means(points, clusters, generator) for _ in range(runs)]
    apart = scipy.spatial.distance.pdist(np.array(labels).T, "hamming")
    apart += _dissimilarities(vectors)  # settles the verbs that the runs disagree on
    return _limited(vectors, _ward(np.sqrt(apart, out=apart), clusters), max_size)


def count_clusters(vectors: Floats, spread: float, fineness: int = 1) -> int:
    """How many groups of three or more related verbs there are, times `fineness`."""
    if len(vectors) < 2:
        return len(vectors)
    tree = scipy.cluster.hierarchy.linkage(_dissimilarities(vectors), "average")
    sizes = -np.sort(
        -np.bincount(scipy.cluster.hierarchy.fcluster(tree, 1 - _RELATED * spread, "distance"))
    )
    # A short list may be all pairs and loners.
    covering = np.searchsorted(sizes.cumsum(), _COVERED * len(vectors)) + 1
    clusters = int(max(np.count_nonzero(sizes > 2), covering))
    return max(clusters, min(fineness * clusters, len(vectors) // 2))


def tight_groups(vectors: Floats, spread: float, max_size: int) -> Groups:
    """Small clusters in which every two verbs are alike, and the more so the larger the cluster.

    This is the paper's goal: one stray verb spoils a cluster, so a doubtful one stays alone.
    """
    alike = vectors @ vectors.T / spread
    groups = {row: [row] for row in range(len(vectors))}
    first, second = np.nonzero(np.triu(alike >= _TIGHT, 1))
    # A merge waits with how far it falls short of the bar, which only rises as groups grow.
    waiting = list(
        zip((_TIGHT - alike[first, second]).tolist(), first.tolist(), second.tolist(), strict=True)
    )
    heapq.heapify(waiting)
    while waiting:
        queued, one, other = heapq.heappop(waiting)
        if one not in groups or other not in groups:
            continue
        rows = groups[one] + groups[other]
        if len(rows) > max_size:
            continue
        weakest = min(alike[row, column] for row in groups[one] for column in groups[other])
        shortfall = float(_TIGHT + _TIGHTER_BY_VERB * (len(rows) - 2) - weakest)
        if shortfall <= queued:
            groups[one] += groups.pop(other)
        elif shortfall <= 0:
            heapq.heappush(waiting, (shortfall, one, other))
    return [sorted(rows) for rows in groups.values()]


def _k_means(points: Floats, clusters: int, generator: np.random.Generator) -> Ints:
    if not points.size:  # the verbs are all the same
        return np.zeros(len(points), int)
    starts = generator.choice(points, clusters, replace=False)
    with warnings.catch_warnings(action="ignore"):  # a run may well leave a cluster empty
        return scipy.cluster.vq.kmeans2(points, starts, minit="matrix", check_finite=False)[1]


def _limited(vectors: Floats, groups: Groups, max_size: int | None) -> Groups:
    """Halves any group that is too large, until none is."""
    kept = []
    while groups:
        rows = groups.pop()
        if max_size is None or len(rows) <= max_size:
            kept.append(rows)
        else:
            halves = _ward(np.sqrt(_dissimilarities(vectors[rows])), 2)
            groups += [[rows[at] for at in half] for half in halves]
    return kept


def _ward(distances: Floats, clusters: int) -> Groups:
    """Exactly so many groups, even where merges tie."""
    tree = scipy.cluster.hierarchy.linkage(distances, "ward")
    tree[:, 2] = np.arange(len(tree))
    labels = scipy.cluster.hierarchy.fcluster(tree, len(tree) - clusters + 0.5, "distance")
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]


def _dissimilarities(vectors: Floats) -> Floats:
    return np.maximum(1 - scipy.spatial.distance.squareform(vectors @ vectors.T, checks=False), 0)
