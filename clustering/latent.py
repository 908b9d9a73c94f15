"""Latent classes by expectation-maximisation: p(v, t) = sum over τ of p(τ) p(v | τ) p(t | τ).

Description B has some 700,000 cells for 200 verbs, and a verb ends up in only a few of the 80
classes. So the sum is kept as a list of its terms, and terms that have died out are dropped.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from verbclasses.core.arrays import Floats, Ints, renumber

PAPER_CLASSES = 80
PAPER_ITERATIONS = 200

_TRIAL_CELLS = 100  # a verb; description A has fewer columns, so it needs no trial
_TRIAL_ITERATIONS = 30
_TRIAL_SHARE = 0.03
_DEAD = 1e-9  # p(τ | v, t)
_PRUNE_EVERY = 10


@dataclass(frozen=True)
class LatentClasses:
    joint: Floats  # verbs x classes: p(v, τ)
    columns: sparse.csr_array  # classes x columns: p(t, τ)
    likelihoods: list[float]  # the mean of log p(v, t), after each iteration

    def members(self, size: int) -> list[dict[int, float]]:
        """Each class's most probable verbs, with p(τ | v)."""
        weights = self.joint / self.joint.sum(axis=1, keepdims=True)
        best = np.argsort(-self.joint, axis=0, kind="stable")[:size].T
        return [
            {int(verb): float(weights[verb, at]) for verb in verbs if weights[verb, at] > 0}
            for at, verbs in enumerate(best)
        ]


def fit_latent_classes(
    observed: sparse.csr_array, classes: int, iterations: int, seed: int
) -> LatentClasses:
    """`observed` is verbs x columns, with no empty row."""
    start = np.random.default_rng(seed).dirichlet(np.ones(classes), observed.shape[0])
    if np.diff(observed.indptr).max() > _TRIAL_CELLS:
        # A trial on each verb's heaviest cells finds the classes that are worth starting it in.
        joint = run_em(_heaviest_cells(observed), start, _TRIAL_ITERATIONS).joint
        start = np.where(joint >= _TRIAL_SHARE * joint.max(axis=1, keepdims=True), joint, 0)
    return run_em(observed, start, iterations)


def run_em(observed: sparse.csr_array, start: Floats, iterations: int) -> LatentClasses:
    """Begins with each cell of verb v shared among the classes in proportion to `start[v]`."""
    frequency = observed.data / observed.data.sum()  # one entry a cell
    model = _Model.starting_from(observed, start)
    terms, fitted = model.expect()
    likelihoods: list[float] = []
    for iteration in range(iterations):
        model = model.maximise(terms, frequency / fitted)
        terms, fitted = model.expect()
        if iteration % _PRUNE_EVERY == _PRUNE_EVERY - 1:
            pruned = model.pruned(terms, fitted)
            pruned_terms, pruned_fitted = pruned.expect()
            # Pruning may spend this iteration's gain in likelihood, but no more.
            if _log_likelihood(frequency, pruned_fitted) >= likelihoods[-1]:
                model, terms, fitted = pruned, pruned_terms, pruned_fitted
        likelihoods.append(_log_likelihood(frequency, fitted))
    # As the live terms have them.
    ratio, classes = frequency / fitted, start.shape[1]
    owner = np.repeat(np.arange(start.size), np.diff(model.runs))
    shares = terms.data * model.verbs.take(owner) * ratio.take(model.term_cell)
    cells = owner % classes, observed.indices.take(model.term_cell)
    columns = sparse.csr_array((shares, cells), (classes, observed.shape[1]))
    return LatentClasses(model.expected_verbs(terms, ratio), columns, likelihoods)


@dataclass(frozen=True)
class _Model:
    """Terms p(v | τ) p(t, τ), one for each live pair of a cell (v, t) and a class τ."""

    verbs: Floats  # verbs x classes: p(v | τ)
    columns: Floats  # p(t, τ), for each (t, τ) that has a term
    cells: int
    # The terms, in runs that share an entry of `verbs`.
    runs: Ints
    term_cell: Ints
    term_column: Ints

    @classmethod
    def starting_from(cls, observed: sparse.csr_array, shares: Floats) -> _Model:
        """Flat in t, so that the first E step shares each cell as `shares` says."""
        verbs, classes = np.nonzero(shares)
        cells = sparse.csr_array((np.arange(observed.nnz), observed.indices, observed.indptr))[
            verbs
        ]
        sizes = np.zeros(shares.shape, np.int64)
        sizes[verbs, classes] = np.diff(cells.indptr)
        pairs = np.repeat(classes, np.diff(cells.indptr)) * observed.shape[1] + cells.indices
        distinct, term_column = renumber(pairs, shares.shape[1] * observed.shape[1])
        runs = np.concatenate([[0], np.cumsum(sizes)])
        return cls(
            shares,
            np.ones(len(distinct)),
            observed.nnz,
            runs,
            cells.data,
            term_column.astype(np.int64),
        )

    def expect(self) -> tuple[sparse.csr_array, Floats]:
        """The E step: each term's p(t, τ), as (v, τ) x cells, and each cell's p(v, t)."""
        terms = self._matrix(self.columns.take(self.term_column), self.term_cell, self.cells)
        return terms, terms.T @ self.verbs.ravel()

    def expected_verbs(self, terms: sparse.csr_array, ratio: Floats) -> Floats:
        return self.verbs * (terms @ ratio).reshape(self.verbs.shape)

    def maximise(self, terms: sparse.csr_array, ratio: Floats) -> _Model:
        """The M step. `ratio` is each cell's observed frequency over its p(v, t)."""
        ratios = self._matrix(ratio.take(self.term_cell), self.term_column, len(self.columns))
        joint = self.expected_verbs(terms, ratio)
        return replace(
            self,
            verbs=joint / np.maximum(joint.sum(axis=0), np.finfo(float).tiny),
            columns=self.columns * (ratios.T @ self.verbs.ravel()),
        )

    def pruned(self, terms: sparse.csr_array, fitted: Floats) -> _Model:
        values = terms.data * np.repeat(self.verbs.ravel(), np.diff(self.runs))
        alive = np.flatnonzero(values > _DEAD * fitted.take(self.term_cell))
        used, term_column = renumber(self.term_column.take(alive), len(self.columns))
        return replace(
            self,
            columns=self.columns[used],
            runs=np.searchsorted(alive, self.runs),
            term_cell=self.term_cell.take(alive),
            term_column=term_column.astype(np.int64),
        )

    def _matrix(self, values: Floats, columns: Ints, width: int) -> sparse.csr_array:
        return sparse.csr_array((values, columns, self.runs), (self.verbs.size, width))


def _log_likelihood(frequency: Floats, fitted: Floats) -> float:
    return float(np.einsum("i,i", frequency, np.log(fitted)))


def _heaviest_cells(observed: sparse.csr_array) -> sparse.csr_array:
    kept = observed.copy()
    for row in np.split(kept.data, kept.indptr[1:-1]):
        row[np.argsort(-row, kind="stable")[_TRIAL_CELLS:]] = 0
    kept.eliminate_zeros()
    return kept
