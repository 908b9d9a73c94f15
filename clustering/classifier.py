"""Places verbs in existing classes. Nothing else learns from gold classes.

Kernel ridge regression writes a verb as a weighted sum of the classes' members. A class gets the
weight of its members, which a logistic curve, checked on the tuning sets, turns into a probability.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import scipy

from verbclasses.clustering.gold import Gold, by_class
from verbclasses.clustering.space.evidence import shared_evidence
from verbclasses.clustering.space.matrices import membership
from verbclasses.clustering.space.vectors import VerbSpace
from verbclasses.core.arrays import Floats
from verbclasses.core.columns import table_of
from verbclasses.core.errors import VerbclassesError

LIKELY, UNLIKELY, NOT_SURE = "likely", "unlikely", "not sure"
MOST_MEMBERS = 10_000

_CURVATURE = 2.0
_RIDGE = 0.2
_EVEN_ODDS, _STEEPNESS = 0.3, 2.0
_MEMBERS_SHOWN = 3
_COLUMNS = {
    "verb": "string",
    "rank": "int64",
    "class": "string",
    "score": "double",
    "verdict": "string",
    "members": "string",
    "evidence": "string",
}


def classify_verbs(space: VerbSpace, verbs: Sequence[str], gold: Gold, top: int) -> pa.Table:
    """Each verb's `top` classes, best first. A verb's own entry in `gold` is never used for it."""
    members = sorted(verb for verb in gold if verb in space)
    if not members:
        raise VerbclassesError("no verb of the classes is seen often enough in the corpus")
    if len(members) > MOST_MEMBERS:
        raise VerbclassesError(f"the classes have over {MOST_MEMBERS:,} verbs, which is the limit")
    classes = by_class({member: dict.fromkeys(gold[member], 1.0) for member in members})
    names, groups = list(classes), list(classes.values())

    placed = [verb for verb in verbs if verb in space]
    weights = _member_weights(space, placed, members) @ membership(groups, members).T.astype(float)
    pairs = [
        (verb, int(at))
        for verb, row in zip(placed, weights, strict=True)
        for at in np.argsort(-row, kind="stable")[:top]
    ]
    scores = _probability(-np.sort(-weights)[:, :top])

    rows = {verb: [(verb, 1, "", 0.0, NOT_SURE, "", space.why_absent(verb))] for verb in verbs}
    evidence = shared_evidence(space, groups, pairs)
    for (at, rank), (verb, group), shared in zip(
        np.ndindex(scores.shape), pairs, evidence, strict=True
    ):
        score = round(float(scores[at, rank]), 4)
        verdict = LIKELY if score >= 0.5 else UNLIKELY if scores[at, 0] >= 0.5 else NOT_SURE
        nearest = " ".join(_nearest(space, verb, groups[group]))
        rows[verb][rank:] = [(verb, rank + 1, names[group], score, verdict, nearest, shared)]
    return table_of([row for ranked in rows.values() for row in ranked], _COLUMNS)


def _member_weights(space: VerbSpace, verbs: list[str], members: list[str]) -> Floats:
    """verbs x members."""
    known = space.vectors(members)
    kernel = _kernel(known, known)
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    factor = scipy.linalg.cho_factor(kernel, overwrite_a=True)
    weights = scipy.linalg.cho_solve(factor, _kernel(known, space.vectors(verbs))).T
    # Scaling up the others' weights is exactly the fit that never saw the verb itself.
    _, rows, columns = np.intersect1d(np.array(verbs, str), members, return_indices=True)
    weights[rows] /= 1 - weights[rows, columns][:, None]
    weights[rows, columns] = 0
    return weights


def _kernel(rows: Floats, columns: Floats) -> Floats:
    return np.expm1(_CURVATURE * rows @ columns.T) / float(np.expm1(_CURVATURE))


def _probability(weights: Floats) -> Floats:
    return scipy.special.expit(_STEEPNESS * np.log(np.maximum(weights, 1e-3) / _EVEN_ODDS))


def _nearest(space: VerbSpace, verb: str, members: dict[str, float]) -> list[str]:
    others = [member for member in members if member != verb]
    likeness = space.vectors(others) @ space.vectors([verb])[0]
    return [others[at] for at in np.argsort(-likeness, kind="stable")[:_MEMBERS_SHOWN]]
