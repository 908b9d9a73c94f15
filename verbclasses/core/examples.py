"""Which sentences stand as examples of a verb's frame.

Every verb token has a rank, which depends on its sentence alone, and the lowest ranks are kept.
So the choice is the same however the corpus is divided, and in whatever order it is merged.

A text has a tab on each side of its verb:

>>> split_text("She\\t drank\\t her tea.")
('She ', 'drank', ' her tea.')
"""

import os
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, places_in_runs, run_starts, sort_order
from verbclasses.core.columns import codes_of, column_of, in_order
from verbclasses.core.schemas import EXAMPLES

FILE_DIGITS = 16  # of a file's digest, which outlasts its name

# From the top, a rank's bits say: it is an excerpt; it is passive; how awkward it is; and a lot.
_FIELD_BITS = 8
_KIND_SHIFT = 2 * _FIELD_BITS
_RANK_BITS = _KIND_SHIFT + 2
_KEPT = np.array([3, 1, 0, 0])  # of each kind; but a frame's best is kept whatever it is


def rank_of(is_excerpt: Mask, is_passive: Mask, awkwardness: Ints, lot: Ints) -> Ints:
    most = (1 << _FIELD_BITS) - 1
    kind = 2 * is_excerpt.astype(np.int64) + is_passive
    return kind << _KIND_SHIFT | np.minimum(awkwardness, most) << _FIELD_BITS | lot & most


def is_passive(rank: Ints) -> Mask:
    return (rank >> _KIND_SHIFT) % 2 == 1


def split_text(text: str) -> tuple[str, str, str]:
    """What stands before the verb, the verb, and what follows it."""
    before, spaced, after = text.split("\t")
    verb = spaced.lstrip()
    return before + spaced.removesuffix(verb), verb, after


def printable_path(path: str) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def shortlist(
    verbs: pa.DictionaryArray, frames: pa.DictionaryArray, rank: Ints
) -> tuple[Ints, Ints]:
    """The rows whose ranks are kept, in order; and how many rows tie for each of those ranks."""
    packed = codes_of(verbs).astype(np.int64) * len(frames.dictionary) + codes_of(frames)
    packed = packed << _RANK_BITS | rank
    order = sort_order(packed)
    packed = packed.take(order)
    starts = run_starts([packed])
    kinds = packed.take(starts) >> _KIND_SHIFT
    is_kept = places_in_runs(kinds) < _KEPT.take(kinds % len(_KEPT))
    is_kept[run_starts([kinds // len(_KEPT)])] = True
    ties = np.diff(starts, append=len(order))
    return order.compress(np.repeat(is_kept, ties)), ties.compress(is_kept)


def uncoded(table: pa.Table) -> pa.Table:
    """Texts and ids are merged as plain strings: nearly all differ, so codes would be wasted."""
    for name in "text", "sentence":
        at = table.column_names.index(name)
        table = table.set_column(at, name, table[name].cast(pa.string()))
    return table


def choose(tables: Sequence[pa.Table]) -> pa.Table:
    """Merges `uncoded` tables of examples. The result is sorted by verb, frame and rank."""
    table = pa.concat_tables(tables)
    verbs, frames = (in_order(column_of(table, key)) for key in ("verb", "frame"))
    files, rank = in_order(column_of(table, "file")), table["rank"].to_numpy()
    rows, ties = shortlist(verbs, frames, rank)
    texts, ids = column_of(table, "text"), column_of(table, "sentence")

    firsts = ties.cumsum() - ties
    chosen = rows.take(firsts)
    # A tie is mostly one sentence in several places.
    contested = np.flatnonzero(ties > 1)
    rivals, sizes = rows.compress(np.repeat(ties > 1, ties)), ties.take(contested)
    keys = {
        "contest": np.repeat(contested, sizes),
        "file": codes_of(files).take(rivals),
        "sentence": ids.take(rivals),
        "text": texts.take(rivals),
    }
    order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys]).to_numpy()
    chosen[contested] = rivals[order.take(sizes.cumsum() - sizes)]
    columns = verbs, frames, texts, files, ids, rank
    return pa.table([column.take(chosen) for column in columns], EXAMPLES.columns)
