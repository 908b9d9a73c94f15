"""The paper's distance: the smaller relative entropy, after adding 0.5 to every frequency.

Smoothing would make the sparse descriptions dense, so it is done in the algebra instead. With
K columns and Z = sum(f) + 0.5 K, a smoothed probability is q = (f + 0.5) / Z, and

    log q = log(0.5 / Z) + log(1 + 2 f)

whose second term is zero wherever f is. Cross-entropies then need one sparse product.
"""

import numpy as np
from scipy import sparse

from verbclasses.core.arrays import Floats

SMOOTHING = 0.5


class RelativeEntropies:
    """Distances between clusters of rows, which begin as singletons.

    A cluster's frequencies are the sum of its members'. That is the average of their
    distributions, weighted by how frequent each verb is.
    """

    def __init__(self, frequencies: sparse.csr_array) -> None:
        self._frequencies = frequencies
        size, columns = frequencies.shape
        self._prior = SMOOTHING * columns
        self.cluster_of = np.arange(size)  # a cluster is named by its first row
        self._totals = frequencies.sum(axis=1)
        logs = frequencies.copy()
        logs.data = np.log1p(logs.data / SMOOTHING)
        self._log_sums = logs.sum(axis=1)
        self._products = (frequencies @ logs.T).toarray()  # [p, q]: f_p . log(1 + 2 f_q)

    def matrix(self) -> Floats:
        """All distances; infinite on the diagonal."""
        return np.array([self.distances_from(cluster) for cluster in range(len(self.cluster_of))])

    def distances_from(self, cluster: int) -> Floats:
        """Infinite to itself, and to rows that no longer name a cluster."""
        everyone = np.arange(len(self.cluster_of))
        own = self._expected_log(everyone, everyone)
        distances = np.minimum(
            own[cluster] - self._expected_log(cluster, everyone),
            own - self._expected_log(everyone, cluster),
        )
        distances[(self.cluster_of != everyone) | (everyone == cluster)] = np.inf
        # So that rounding errors do not break ties: the earlier pair then wins, on any machine.
        return distances.round(10)

    def merge(self, kept: int, gone: int) -> None:
        self.cluster_of[self.cluster_of == gone] = kept
        self._totals[kept] += self._totals[gone]
        self._products[kept] += self._products[gone]
        merged = self._frequencies[np.flatnonzero(self.cluster_of == kept)].sum(axis=0)
        logs = np.log1p(merged / SMOOTHING)
        self._log_sums[kept] = logs.sum()
        self._products[:, kept] = np.bincount(
            self.cluster_of, self._frequencies @ logs, len(self.cluster_of)
        )

    def _expected_log(self, p: int | np.ndarray, q: int | np.ndarray) -> Floats:
        """sum p log q, for smoothed p and q."""
        sparse_part = self._products[p, q] + SMOOTHING * self._log_sums[q]
        constant = np.log(SMOOTHING / (self._totals[q] + self._prior))
        return constant + sparse_part / (self._totals[p] + self._prior)
