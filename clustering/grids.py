"""A latent class as the paper shows one: its likeliest verbs against its likeliest frames."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from verbclasses.clustering.clusters import LatentClass
from verbclasses.clustering.descriptions import Descriptions
from verbclasses.clustering.latent import LatentClasses

_FRAMES = 8
_LEAST_FRAME = 0.001
_DIGITS = 6


def describe_class(
    model: LatentClasses, at: int, rows: Iterable[int], described: Descriptions
) -> LatentClass:
    prior = max(float(model.joint[:, at].sum()), np.finfo(float).tiny)
    shares = model.columns[[at]].toarray()[0] / prior
    likely = np.flatnonzero(shares >= _LEAST_FRAME)
    likely = likely[np.argsort(-shares[likely], kind="stable")[:_FRAMES]]
    labels = [" ".join(row.values()) for row in described.columns.take(likely).to_pylist()]
    verbs = {described.verbs[row]: row for row in rows}
    seen = described.frequencies[list(verbs.values())][:, likely].toarray() > 0
    return LatentClass(
        round(prior, _DIGITS),
        {verb: round(float(model.joint[row, at]) / prior, _DIGITS) for verb, row in verbs.items()},
        dict(zip(labels, shares[likely].round(_DIGITS).tolist(), strict=True)),
        {verb: list(compress(labels, row)) for verb, row in zip(verbs, seen, strict=True)},
    )
