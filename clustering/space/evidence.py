"""Why a verb is like some others: the frames, heads, marks and related nouns that they share."""

from collections.abc import Mapping, Sequence

import numpy as np

from verbclasses.clustering.space.matrices import membership
from verbclasses.clustering.space.vectors import VerbSpace

_SHOWN = {"frames": 2, "fillers": 3, "marks": 1, "nouns": 1}


def shared_evidence(
    space: VerbSpace, groups: Sequence[Mapping[str, float]], pairs: Sequence[tuple[str, int]]
) -> list[str]:
    """For each verb and index into `groups`: what both it and the group's other verbs favour."""
    members = membership(groups, space.verbs)
    rows = space.usage.rows(verb for verb, _ in pairs)
    group = np.array([at for _, at in pairs], np.intp)
    own_weight = np.array([groups[at].get(verb, 0) for verb, at in pairs], np.float32)

    items: list[list[str]] = [[] for _ in pairs]
    for kind, favoured in space.views.grounds.items():
        cells = favoured.matrix[rows].tocoo()
        if not cells.nnz:
            continue
        totals = members @ favoured.matrix
        totals.sum_duplicates()  # sorts the columns, for the look-up
        others = totals[group[cells.row], cells.col] - own_weight[cells.row] * cells.data
        strength = np.where(others > 1e-3, cells.data**2 * others, 0)
        starts = np.searchsorted(cells.row, np.arange(len(pairs) + 1))
        for shown, start, stop in zip(items, starts, starts[1:], strict=False):
            best = start + np.argsort(-strength[start:stop], kind="stable")[: _SHOWN[kind]]
            shown += [favoured.label(cells.col[at]) for at in best if strength[at]]
    return [" ".join(shown) for shown in items]
