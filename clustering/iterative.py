"""Iterative clustering: merge the two closest clusters, again and again.

Left alone, verbs gather in a few large clusters. So merging stops early, and each cluster that
is over the size limit is clustered again by itself.
"""

import numpy as np
from scipy import sparse

from verbclasses.clustering.entropy import RelativeEntropies

MERGED_SHARE = 0.6


def cluster_iteratively(
    frequencies: sparse.csr_array, max_size: int | None, clusters: int | None = None
) -> list[list[int]]:
    """Clusters of row numbers. The first pass ends at `clusters`, if that is given."""
    finished = []
    waiting = _one_pass(frequencies, list(range(frequencies.shape[0])), clusters)
    while waiting:
        rows = waiting.pop()
        if max_size is None or len(rows) <= max_size:
            finished.append(rows)
        else:
            waiting += _one_pass(frequencies, rows, None)
    return sorted(finished)


def _one_pass(
    frequencies: sparse.csr_array, rows: list[int], clusters: int | None
) -> list[list[int]]:
    if clusters is None:
        # At least two must be left, or a cluster over the limit would never split.
        clusters = max(len(rows) - round(MERGED_SHARE * len(rows)), 2)
    entropies = RelativeEntropies(frequencies[rows])
    distances = entropies.matrix()
    least = distances.min(axis=1)  # kept up to date, so that no merge searches the whole matrix
    for _ in range(len(rows) - clusters):
        kept = int(least.argmin())
        gone = int(distances[kept].argmin())
        stale = (np.minimum(distances[kept], distances[gone]) == least) & np.isfinite(least)
        entropies.merge(kept, gone)
        distances[kept] = distances[:, kept] = entropies.distances_from(kept)
        distances[gone] = distances[:, gone] = np.inf
        least = np.minimum(least, distances[kept])
        least[stale] = distances[stale].min(axis=1)
    names = entropies.cluster_of
    return [np.array(rows)[names == name].tolist() for name in np.unique(names)]
