"""How alike verbs are: the cosine of their vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbclasses.clustering.space.evidence import shared_evidence
from verbclasses.clustering.space.vectors import VerbSpace, space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core.arrays import Floats
from verbclasses.core.columns import column_of, table_of
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.manifest import VECTORS_FILE
from verbclasses.core.tables import Tables

_COLUMNS = {"verb": "string", "other": "string", "score": "double"}
_DIGITS = 5  # all that single precision holds
_VERBS_AT_ONCE = 256


@dataclass(frozen=True)
class Likeness:
    """Vectors, apart from all that went into them, so that a run can store them."""

    verbs: list[str]  # commonest first
    attested: int  # so many of them may be offered as neighbours
    vectors: Floats | sparse.csr_array
    basis: str = "all features"

    @classmethod
    def of(cls, space: VerbSpace) -> Likeness:
        return cls(space.verbs, len(space.well_attested()), space.matrix)

    @classmethod
    def without_heads(cls, space: VerbSpace) -> Likeness:
        vectors = space.views.without_heads() if space.verbs else np.zeros((0, 0))
        return cls(space.verbs, len(space.well_attested()), vectors, "frames and marks alone")

    @classmethod
    def from_bytes(cls, data: bytes) -> Likeness:
        table = pa.ipc.open_file(data).read_all()
        values = column_of(table, "vector").values.to_numpy()
        vectors = values.reshape(len(table), len(values) // max(len(table), 1))
        return cls(table["verb"].to_pylist(), int(np.sum(table["attested"])), vectors)

    def to_bytes(self) -> bytes:
        size, width = self.vectors.shape
        starts = np.arange(size + 1, dtype=np.int32) * width
        table = pa.table(
            {
                "verb": pa.array(self.verbs, pa.string()),
                "attested": np.arange(size) < self.attested,
                "vector": pa.ListArray.from_arrays(starts, self.vectors.ravel()),
            }
        )
        sink = pa.BufferOutputStream()
        with pa.ipc.new_file(sink, table.schema) as writer:
            writer.write_table(table)
        return sink.getvalue().to_pybytes()

    @cached_property
    def rows(self) -> dict[str, int]:
        return {verb: row for row, verb in enumerate(self.verbs)}

    def score(self, verb: str, other: str) -> float | None:
        """None if either verb has no vector."""
        if verb not in self.rows or other not in self.rows:
            return None
        one, two = (self.vectors[[self.rows[name]]] for name in (verb, other))
        return round(float((one * two).sum()), _DIGITS)

    def nearest(self, verbs: Sequence[str], top: int) -> dict[str, list[tuple[str, float]]]:
        """For those that have a vector."""
        found = {}
        rows = [self.rows[verb] for verb in verbs if verb in self.rows]
        for start in range(0, len(rows), _VERBS_AT_ONCE):
            some = rows[start : start + _VERBS_AT_ONCE]
            scores = self.vectors[: self.attested] @ self.vectors[some].T
            scores = scores.toarray() if isinstance(scores, sparse.sparray) else scores
            for row, own in zip(some, scores.T.astype(float).round(_DIGITS), strict=True):
                close = np.flatnonzero(own >= np.sort(own)[-top - 1 :][0])
                close = close[np.argsort(-own[close], kind="stable")]
                others = close[close != row][:top].tolist()
                found[self.verbs[row]] = [(self.verbs[at], float(own[at])) for at in others]
        return found


def nearest_verbs(space: VerbSpace, verb: str, top: int) -> pa.Table:
    """`verb other score evidence`, among the well-attested verbs, nearest first."""
    if verb not in space:
        raise VerbclassesError(f"{verb!r} is {space.why_absent(verb)}")
    nearest = likeness_of(space.usage.tables, may_build=True).nearest([verb], top)[verb]
    evidence = shared_evidence(
        space, [{other: 1} for other, _ in nearest], [(verb, at) for at in range(len(nearest))]
    )
    table = table_of([(verb, *neighbour) for neighbour in nearest], _COLUMNS)
    return table.append_column("evidence", pa.array(evidence, pa.string()))


def score_pairs(likeness: Likeness, pairs: Sequence[tuple[str, str]]) -> pa.Table:
    """`verb other score`, in the order given. The score is null if either verb has no vector."""
    return table_of([(*pair, likeness.score(*pair)) for pair in pairs], _COLUMNS)


def likeness_of(tables: Tables, may_build: bool) -> Likeness:
    """Building the vectors takes seconds, so `run` stores them."""
    if VECTORS_FILE in tables.manifest.attachments:
        return Likeness.from_bytes(tables.read_file(VECTORS_FILE))
    space = space_of(tables, ALL)
    return Likeness.of(space) if may_build else Likeness.without_heads(space)
