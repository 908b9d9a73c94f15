"""What two verbs share, and what sets them apart: frames, and the heads of each slot."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from verbclasses.clustering.associations import SIGNIFICANT, log_likelihood
from verbclasses.core import schemas
from verbclasses.core.arrays import Floats, Mask
from verbclasses.core.columns import codes_of, column_of, positions
from verbclasses.core.tables import Tables
from verbclasses.lexicon.entries import Contrast, Profile
from verbclasses.lexicon.heads import NOUN, Heads

FRAME = "frame"
_DIGITS = 6


def contrast(
    tables: Tables, profiles: Sequence[Profile], top: int
) -> tuple[list[Contrast], tuple[list[Contrast], list[Contrast]]]:
    """What is shared, and what each verb has more of: of each kind, the `top`."""
    verbs = [profile.verb for profile in profiles]
    table = tables.read(schemas.VERB_FRAMES.name, verbs)
    types = column_of(table, FRAME)
    counts = np.zeros((2, len(types.dictionary)))
    counts[positions(column_of(table, "verb"), verbs), codes_of(types)] = table["count"]
    kinds = [_Counts(FRAME, types.dictionary, counts, np.ones(counts.shape[1], bool))]

    heads = Heads(tables, verbs)
    own, other = ([slot.slot for slot in profile.slots] for profile in profiles)
    for slot in filter(other.__contains__, own):
        counts = heads.matrix(slot).toarray()
        kinds.append(_Counts(slot, heads.words, counts, heads.kinds == NOUN))
    shared = [found for kind in kinds for found in kind.shared(top)]
    first, second = ([found for kind in kinds for found in kind.apart(at, top)] for at in (0, 1))
    return shared, (first, second)


class _Counts:
    """Two rows, one for each verb."""

    def __init__(self, kind: str, names: pa.StringArray, counts: Floats, is_shown: Mask) -> None:
        self._kind, self._names, self._counts, self._is_shown = kind, names, counts, is_shown
        totals = counts.sum(axis=1, keepdims=True)
        self._shares = counts / totals
        self._scores = np.maximum(log_likelihood(np.array([counts, totals - counts])), 0).round(3)

    def shared(self, top: int) -> list[Contrast]:
        """By the smaller of the two shares."""
        return self._best(self._shares.min(axis=0), top)

    def apart(self, verb: int, top: int) -> list[Contrast]:
        """By G², where that is significant."""
        has_more = self._shares[verb] > self._shares[1 - verb]
        return self._best(self._scores * (has_more & (self._scores >= SIGNIFICANT)), top)

    def _best(self, by: Floats, top: int) -> list[Contrast]:
        by = by * self._is_shown
        best = np.argsort(-by, kind="stable")[:top]
        return [
            Contrast(
                self._kind,
                self._names[at].as_py(),
                tuple(self._counts[:, at].astype(int).tolist()),
                tuple(self._shares[:, at].round(_DIGITS).tolist()),
                float(self._scores[at]),
            )
            for at in best[by[best] > 0]
        ]
