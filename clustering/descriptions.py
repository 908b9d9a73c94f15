"""The paper's two descriptions of a verb: A, its frames, and B, frames with preferred classes.

    A: p(t | v)    = f(v, t) / f(v)                                              (9)
    B: p(t, C | v) = p(t | v) * prod_s ass(v_s, c_s) / sum over C' of the same    (10, 11)

The sum over combinations factors into one sum a slot. So p(C | v, t) is the product of each
slot's normalised associations, and only the combinations that are not zero are ever built.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.associations import class_associations
from verbclasses.core import notation
from verbclasses.core.arrays import Floats, Ints
from verbclasses.core.columns import coded, codes_of, column_of, positions, select, sum_by_key
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.tables import Tables

PAPER_FRAME_TYPES = 88
NO_PREFERENCE = "*"
_MOST_COMBINATIONS = 50_000_000


@dataclass(frozen=True)
class FrameSelection:
    """Which frame types describe verbs: the `most` frequent, of those seen `min_count` times."""

    most: int | None = PAPER_FRAME_TYPES
    min_count: int = 1

    def __post_init__(self) -> None:
        if self.min_count < 1 or (self.most is not None and self.most < 1):
            raise VerbclassesError(
                "the number of frame types and their minimum count must be 1 or more"
            )

    @classmethod
    def of(cls, most: int | None, min_count: int | None) -> FrameSelection:
        """From users' options. A minimum count on its own replaces the limit of 88."""
        if min_count is None:
            return cls() if most is None else cls(most)
        return cls(most, min_count)

    @classmethod
    def if_given(cls, most: int | None, min_count: int | None) -> FrameSelection | None:
        return None if most is None and min_count is None else cls.of(most, min_count)

    def apply(self, tables: Tables) -> list[str]:
        frames = by_frequency(tables.verb_frames, "frame")
        chosen = [frame for frame, count in frames.items() if count >= self.min_count][: self.most]
        if not chosen:
            raise VerbclassesError(f"no frame type is seen {self.min_count:,} times or more")
        return chosen


@dataclass(frozen=True)
class Descriptions:
    verbs: list[str]  # sorted, and each seen in some selected frame
    frequencies: sparse.csr_array  # verbs x columns: f(v, t) for A, f(v) * p(t, C | v) for B
    columns: pa.Table  # each one's `frame` and, for B, its `classes`: "subj=Agent obj=Event"

    @property
    def totals(self) -> Floats:
        return self.frequencies.sum(axis=1)

    @property
    def probabilities(self) -> sparse.csr_array:
        return sparse.diags_array(1 / self.totals, format="csr") @ self.frequencies

    def to_table(self) -> pa.Table:
        cells = self.probabilities.sorted_indices().tocoo()
        table = self.columns.take(cells.col).add_column(0, "verb", coded(cells.row, self.verbs))
        return table.append_column("probability", pa.array(cells.data))


def by_frequency(verb_frames: pa.Table, key: str) -> dict[str, int]:
    """The verbs' or the frames' counts: commonest first, ties in alphabetical order."""
    totals = sum_by_key(verb_frames, [key])
    pairs = zip(totals[key].cast(pa.string()).to_pylist(), totals["count"].to_pylist(), strict=True)
    return dict(sorted(pairs, key=lambda pair: (-pair[1], pair[0])))


def describe_by_frames(tables: Tables, verbs: Sequence[str], frames: Sequence[str]) -> Descriptions:
    """A. Its columns are `frames`, in order."""
    rows = select(select(tables.verb_frames, "verb", verbs), "frame", frames)
    seen = sorted(rows["verb"].unique().to_pylist())
    cells = positions(column_of(rows, "verb"), seen), positions(column_of(rows, "frame"), frames)
    counts = rows["count"].to_numpy().astype(float)
    matrix = sparse.csr_array((counts, cells), (len(seen), len(frames)))
    return Descriptions(seen, matrix, pa.table({"frame": frames}))


def describe_by_preferences(
    tables: Tables, verbs: Sequence[str], frames: Sequence[str]
) -> Descriptions:
    """B. Its columns are the (frame, classes) that some verb here has, grouped by frame."""
    by_frames = describe_by_frames(tables, verbs, frames)
    preferred = class_associations(tables, by_frames.verbs, frames)
    preferred = preferred.filter(preferred["association"].to_numpy() > 0)
    verb = positions(column_of(preferred, "verb"), by_frames.verbs)
    frame = positions(column_of(preferred, "frame"), frames)
    slots, classes = column_of(preferred, "slot"), column_of(preferred, "class")
    association = preferred["association"].to_numpy()
    shape = len(by_frames.verbs), len(classes.dictionary)

    class_names = [*classes.dictionary.to_pylist(), NO_PREFERENCE]

    blocks: list[sparse.csr_array] = []
    columns = []
    for at, counts in enumerate(by_frames.frequencies.T.toarray()):
        block, labels = sparse.csr_array(counts[:, None]), pa.array([""])
        in_frame = np.flatnonzero(frame == at)
        for name in notation.slot_names(frames[at]):
            rows = in_frame[positions(slots.take(in_frame), [name]) == 0]
            cells = verb[rows], codes_of(classes)[rows]
            shares = _preference_shares(sparse.csr_array((association[rows], cells), shape))
            room = _MOST_COMBINATIONS - sum(block.nnz for block in blocks)
            block, old, added = _refine(block, shares, room)
            additions = pa.array([f"{name}={added_class}" for added_class in class_names])
            labels = pc.binary_join_element_wise(labels.take(old), additions.take(added), " ")
        blocks.append(block)
        columns.append(
            pa.table(
                {"frame": pa.repeat(frames[at], len(labels)), "classes": pc.utf8_ltrim(labels, " ")}
            )
        )
    matrix = sparse.hstack(blocks, "csr")
    used = np.flatnonzero(np.bincount(matrix.indices))
    return Descriptions(by_frames.verbs, matrix[:, used], pa.concat_tables(columns).take(used))


DESCRIPTIONS = {"frames": describe_by_frames, "preferences": describe_by_preferences}


def _preference_shares(associations: sparse.csr_array) -> sparse.csr_array:
    """Rows scaled to 1. One more column, "no preference", takes all of an empty row."""
    totals = associations.sum(axis=1)
    indifferent = totals == 0
    shares = sparse.diags_array(1 / (totals + indifferent), format="csr") @ associations
    return sparse.hstack([shares, sparse.csr_array(indifferent[:, None].astype(float))], "csr")


def _refine(
    block: sparse.csr_array, shares: sparse.csr_array, room: int
) -> tuple[sparse.csr_array, Ints, Ints]:
    """Splits each entry among its row's classes: a Kronecker product, row by row.

    Also gives each new column's old column and class.
    """
    cells = block.tocoo()
    if np.diff(shares.indptr)[cells.row].sum() > room:
        raise VerbclassesError(
            f"preferences for these verbs need over {_MOST_COMBINATIONS:,} class combinations; "
            "use fewer verbs, fewer frame types or a coarser cut"
        )
    split = shares[cells.row].tocoo()
    columns = cells.col[split.row].astype(np.int64) * shares.shape[1] + split.col
    used, columns = np.unique(columns, return_inverse=True)
    entries = cells.data[split.row] * split.data, (cells.row[split.row], columns)
    return sparse.csr_array(entries, (block.shape[0], len(used))), *np.divmod(used, shares.shape[1])
