"""Finding, numbering and ordering the rows of NumPy arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.signedinteger[Any]]
type Floats = NDArray[np.floating[Any]]
type Mask = NDArray[np.bool_]


def true_rows(mask: Mask) -> Ints:
    """`np.flatnonzero`, which takes three times as long on a mask that is under a tenth full.

    >>> true_rows(np.arange(30) % 13 == 1).tolist()
    [1, 14, 27]
    """
    return set_bits(np.packbits(mask))


def set_bits(eights: NDArray[np.uint8]) -> Ints:
    """The true rows of a mask that `np.packbits` has packed."""
    used = np.flatnonzero(eights != 0)
    bits = np.flatnonzero(np.unpackbits(eights.take(used)).view(bool))
    rows = (used << 3).take(bits >> 3)
    bits &= 7
    rows += bits
    return rows


def renumber(codes: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct codes, which are below `size`, in order; and each code's place among them."""
    used = np.zeros(size, bool)
    used[codes] = True
    distinct = np.flatnonzero(used)
    places = np.empty(size, np.int32)
    places[distinct] = np.arange(len(distinct))
    return distinct, places.take(codes)


def sort_order(keys: Ints) -> Ints:
    """A stable `argsort` of integers from 0 up.

    NumPy sorts values six times as fast as it finds their order, so each is given its row in its
    lowest bits. Keys that leave no room for that are sorted a part at a time, lowest part first.

    >>> sort_order(np.array([2**62, 7, 0, 7])).tolist()
    [2, 1, 3, 0]
    """
    row_bits = len(keys).bit_length()
    rows = order = np.arange(len(keys))
    for shift in range(0, int(keys.max(initial=0)).bit_length(), 64 - row_bits):
        part = keys.take(order) >> shift if shift else keys
        packed = np.left_shift(part, row_bits, dtype=np.int64)
        packed |= rows
        packed.view(np.uint64).sort()
        packed &= (1 << row_bits) - 1
        order = order.take(packed) if shift else packed
    return order


def run_starts(columns: Sequence[np.ndarray]) -> Ints:
    """The first row, and the rows in which any of the columns changes."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(starts)


def leading(group: Ints, score: np.ndarray, most: int) -> Ints:
    """The rows of each group's highest scores, by group and best first. Ties keep their order.

    >>> leading(np.array([1, 0, 1, 1]), np.array([5, 1, 9, 5]), 2).tolist()
    [1, 2, 0]
    """
    order = np.lexsort([-score, group])
    return order.compress(places_in_runs(group.take(order)) < most)


def places_in_runs(values: np.ndarray) -> Ints:
    """Each row's place, from 0, among its equal neighbours."""
    firsts = run_starts([values])
    return np.arange(len(values)) - np.repeat(firsts, np.diff(firsts, append=len(values)))
