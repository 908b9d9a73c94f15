"""Trees as arrays, in which each row holds the row above it, and row 0 stands for "none"."""

import numpy as np

from verbclasses.core.arrays import Ints


def follow(links: Ints, rows: Ints) -> None:
    """Points `rows` at the ends of their chains in `links`, halving each chain per round."""
    while len(rows):
        step = links.take(rows)
        further = links.take(step)
        links[rows] = further
        rows = rows[further != step]


def last_below(above: Ints, rows: Ints) -> Ints:
    """For every row, the last of `rows` that lies right below it, or 0."""
    child = np.zeros(len(above), np.int32)
    child[above.take(rows)] = rows
    child[0] = 0
    return child


def first_below(above: Ints, rows: Ints) -> Ints:
    return last_below(above, rows[::-1].copy())
