"""Verb vectors laid out on a plane, so that near neighbours stay near.

Each verb is drawn towards its nearest few and pushed from others at random, with UMAP's forces.
Points are complex numbers.
"""

import numpy as np

from verbclasses.clustering.space.matrices import neighbours, principal_axes
from verbclasses.core.arrays import Floats

_NEIGHBOURS, _STRANGERS = 8, 16
_ROUNDS = 300
_START_RADIUS = 5
_STEP, _LONGEST_PUSH = 0.25, 4
_CLOSEST = 0.05


def lay_out(vectors: Floats) -> Floats:
    """Rows of x and y, from 0 to 1."""
    size, generator = len(vectors), np.random.default_rng(0)
    if not size:
        return np.zeros((0, 2))
    start = generator.normal(0, 0.01, (size, 2))
    if vectors.size:
        centred = vectors - vectors.mean(axis=0)
        leading = centred @ principal_axes(centred, 2)
        start[:, : leading.shape[1]] += leading / leading.std(axis=0)
    points = (_START_RADIUS * start).view(complex)[:, 0].astype(np.complex64)
    # In a short list, eight neighbours would tie every verb to every other.
    near = neighbours(vectors, size, min(_NEIGHBOURS, size // 8 + 1, size - 1) + 1)
    for rate in np.linspace(_STEP, 0, _ROUNDS, endpoint=False, dtype=np.float32):
        apart = points[:, None] - points.take(near)
        pull = apart / (1 + _squared(apart))
        apart = points[:, None] - points.take(generator.integers(size, size=(size, _STRANGERS)))
        squared = _squared(apart)
        push = apart * np.minimum(1 / ((_CLOSEST + squared) * (1 + squared)), _LONGEST_PUSH)
        moves = push.sum(axis=1) - pull.sum(axis=1)
        np.add.at(moves, near.ravel(), pull.ravel())
        points += rate * moves
    plane = np.column_stack([points.real, points.imag]).astype(float)
    plane -= (plane.min(axis=0) + plane.max(axis=0)) / 2
    return 0.5 + plane / (2 * np.abs(plane).max() or 1)


def _squared(apart: np.ndarray) -> Floats:
    return apart.real**2 + apart.imag**2
