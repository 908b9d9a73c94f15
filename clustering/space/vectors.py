"""One vector a verb, such that the dot product of two says how alike the verbs behave."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib import import_module

import numpy as np
import scipy
from threadpoolctl import threadpool_limits

from verbclasses.clustering.space.matrices import centred, neighbours, principal_axes, unit
from verbclasses.clustering.space.usage import Usage, usage_of
from verbclasses.clustering.space.views import Views
from verbclasses.core.arrays import Floats
from verbclasses.core.tables import Tables

FEWEST_TOKENS = 5  # even with these, about half of all verbs are misplaced
_ENOUGH_TOKENS = 30
_FEWEST_ATTESTED = 200
MAX_VERBS = 20_000
_BASIS_VERBS = 3000
_DIMENSIONS = 250
_NEIGHBOURS = 6
_MILDNESS = 2.5
_SPREADS = 0.05, 0.2  # with few verbs, the measured one is mostly real likeness


class VerbSpace:
    """Learnt from the whole corpus, so a verb's vector never depends on what else is asked."""

    def __init__(self, usage: Usage, features: str) -> None:
        self.usage = usage
        self.verbs = usage.seen(FEWEST_TOKENS)[:MAX_VERBS]
        self._known = set(self.verbs)
        self._basis = min(len(self.verbs), _BASIS_VERBS)
        self.views = Views(usage, features, len(self.verbs), self._basis)

    @cached_property
    def matrix(self) -> Floats:
        """A row for each of `verbs`."""
        return _combined(self.views, self._basis) if self.verbs else np.zeros((0, 0), np.float32)

    @cached_property
    def spread(self) -> float:
        """How large a similarity is by chance: the root mean square over all pairs."""
        common = self.matrix[: self._basis]
        return float(np.clip(np.linalg.norm(common.T @ common) / max(self._basis, 1), *_SPREADS))

    def __contains__(self, verb: str) -> bool:
        return verb in self._known

    def vectors(self, verbs: Iterable[str]) -> Floats:
        return self.matrix[self.usage.rows(verbs)]

    def well_attested(self) -> list[str]:
        """The verbs with enough evidence, commonest first. A small corpus makes do with less."""
        return self.verbs[: max(len(self.usage.seen(_ENOUGH_TOKENS)), _FEWEST_ATTESTED)]

    def why_absent(self, verb: str) -> str:
        tokens = self.usage.tokens.get(verb, 0)
        if tokens >= FEWEST_TOKENS:
            return f"not among the {MAX_VERBS:,} most frequent verbs, which alone have vectors"
        return f"too rare: {tokens} token{'s' * (tokens > 1)}" if tokens else "not in the corpus"


@lru_cache(maxsize=1)
def space_of(tables: Tables, features: str) -> VerbSpace:
    return VerbSpace(usage_of(tables), features)


def _combined(views: Views, basis: int) -> Floats:
    import_module("scipy.linalg")  # it has a BLAS of its own, which must be there to be limited
    # Idle BLAS threads spin, and would take the cores from ours.
    with threadpool_limits(1):
        joined = np.hstack([weight**0.5 * view for weight, view in views.weighted()])
        joined = centred(unit(joined), basis)
        return _sharpened(unit(joined @ principal_axes(joined[:basis], _DIMENSIONS)), basis)


def _sharpened(vectors: Floats, basis: int) -> Floats:
    """Shrinks the directions in which near neighbours differ: those are mostly noise."""
    if basis <= _NEIGHBOURS or not vectors.size:
        return vectors
    common = vectors[:basis]
    nearest = neighbours(common, basis, _NEIGHBOURS + 1)
    differences = np.concatenate(common[:, None] - common[nearest])
    variances, axes = scipy.linalg.eigh(differences.T @ differences, driver="evd")
    return unit(vectors @ (axes / np.sqrt(variances + _MILDNESS * variances.mean() + 1e-6)))
