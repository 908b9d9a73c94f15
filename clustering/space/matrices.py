"""Weighting and reducing matrices whose rows are words, commonest first.

Every statistic is estimated from the first `basis` rows alone: the rest are mostly rare words and
the parser's errors, and are only projected.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import scipy
from scipy import sparse

from verbclasses.core.arrays import Floats, Ints

_TINY = 1e-6
_CONTEXT_POWER = 0.9  # below 1, so that rare contexts do not get the highest scores
_SHARE_COLUMNS = 100
_PRIOR_TOKENS = 5
_OVERSAMPLING = 20
_POWER_ITERATIONS = 4
_THREADS = 2
_ROWS_AT_ONCE = 256


def unit(vectors: Floats) -> Floats:
    """Rows of length 1, or 0."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > _TINY)


def row_lengths(matrix: sparse.csr_array) -> Floats:
    return np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))


def divide_rows(matrix: sparse.csr_array, divisors: Floats) -> sparse.csr_array:
    return with_values(matrix, matrix.data / _by_cell(matrix, np.maximum(divisors, _TINY)))


def with_values(matrix: sparse.csr_array, values: Floats) -> sparse.csr_array:
    cells = values.astype(np.float32, copy=False), matrix.indices, matrix.indptr
    return sparse.csr_array(cells, matrix.shape)


def membership(groups: Sequence[Mapping[str, float]], verbs: Sequence[str]) -> sparse.csr_array:
    """groups x verbs: each member's weight."""
    columns = {verb: at for at, verb in enumerate(verbs)}
    weights = np.array([weight for group in groups for weight in group.values()], np.float32)
    members = np.array([columns[verb] for group in groups for verb in group], np.intp)
    starts = np.cumsum([0, *map(len, groups)])
    return sparse.csr_array((weights, members, starts), (len(groups), len(verbs)))


def rows_per_column(matrix: sparse.csr_array) -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def shared_columns(matrix: sparse.csr_array, basis: int, fewest_rows: float) -> Ints:
    return np.flatnonzero(rows_per_column(matrix[:basis]) >= fewest_rows)


def tempered(matrix: sparse.csr_array) -> sparse.csr_array:
    """Frequent words have the surest counts, but must not decide an SVD's axes alone."""
    return divide_rows(matrix, np.sqrt(row_lengths(matrix)))


def mutual_information(counts: sparse.csr_array, basis: int, columns: Ints) -> sparse.csr_array:
    """Positive pointwise mutual information in `columns`, times n / (n + 1) for a count of n."""
    kept = counts[:, columns]
    priors = kept[:basis].sum(axis=0) ** _CONTEXT_POWER
    expected = _by_cell(kept, counts.sum(axis=1)) * priors.take(kept.indices) / priors.sum()
    information = np.log(np.maximum(kept.data / expected, 1))
    weighted = with_values(kept, information * kept.data / (kept.data + 1))
    weighted.eliminate_zeros()
    return weighted


def root_shares(counts: sparse.csr_array, basis: int) -> Floats:
    """Square roots of each row's shares of the commonest columns, drawn towards the average row."""
    totals = counts.sum(axis=1)
    average = divide_rows(counts[:basis], totals[:basis]).sum(axis=0) / basis
    columns = np.argsort(-average, kind="stable")[:_SHARE_COLUMNS]
    smoothed = counts[:, columns].toarray() + _PRIOR_TOKENS * average[columns]
    return centred(np.sqrt(smoothed / (totals[:, None] + _PRIOR_TOKENS)), basis)


def centred(vectors: Floats, basis: int) -> Floats:
    """Each row's direction from the average. An empty row says nothing, and stays empty."""
    return unit((vectors - vectors[:basis].mean(axis=0)) * vectors.any(axis=1, keepdims=True))


def principal_axes(vectors: Floats, most: int) -> Floats:
    """columns x axes: the directions in which the rows reach furthest. None is empty."""
    variances, axes = scipy.linalg.eigh(vectors.T @ vectors, driver="evd")
    return axes[:, variances > _TINY * max(variances.max(initial=0), 1)][:, -most:]


def reduced(matrix: sparse.csr_array, basis: int, dimensions: int) -> Floats:
    """A truncated SVD by subspace iteration. SciPy's `svds` takes several times as long."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 0), np.float32)
    rows = matrix[:basis]
    columns = rows.T.tocsr()
    span = np.random.default_rng(0).standard_normal((basis, dimensions + _OVERSAMPLING), np.float32)
    for _ in range(_POWER_ITERATIONS):
        span = _product(rows, _product(columns, span))
        span = scipy.linalg.qr(span, mode="economic", overwrite_a=True)[0]
    span = _product(columns, span)
    axes = unit((span @ principal_axes(span, dimensions)).T).T
    return centred(unit(_product(matrix, axes)), basis)


def neighbours(vectors: Floats, basis: int, count: int) -> Ints:
    """For each row, the `count` nearest of the first `basis`, which may include itself."""
    opposite = -vectors[:basis].T

    def nearest(start: int) -> Ints:
        distances = vectors[start : start + _ROWS_AT_ONCE] @ opposite
        return np.argpartition(distances, count - 1)[:, :count].copy()

    with ThreadPoolExecutor(_THREADS) as pool:
        return np.vstack(list(pool.map(nearest, range(0, len(vectors), _ROWS_AT_ONCE))))


def _product(matrix: sparse.csr_array, dense: Floats) -> Floats:
    """SciPy uses one core, but lets other threads run."""
    with ThreadPoolExecutor() as pool:
        return np.hstack(list(pool.map(matrix.dot, np.array_split(dense, _THREADS, axis=1))))


def _by_cell(matrix: sparse.csr_array, by_row: Floats) -> Floats:
    return np.repeat(by_row, np.diff(matrix.indptr))
