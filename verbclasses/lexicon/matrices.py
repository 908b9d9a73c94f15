"""Tables as matrices with a row for each verb."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.exports import export_table
from verbclasses.clustering.similarity import likeness_of
from verbclasses.core.columns import column_of, groups, in_order, positions
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.tables import Tables

VECTORS = "vectors"
# The keys that name a table's columns. Slots are summed over frames, except in the paper's tables.
_COLUMN_KEYS = {
    "verb-frames": ["frame"],
    "slot-nouns": ["slot", "noun"],
    "slot-classes": ["slot", "class"],
    "verb-features": ["feature", "value"],
    "preferences": ["frame", "slot", "class"],
    "description-a": ["frame"],
    "description-b": ["frame", "classes"],
}


@dataclass(frozen=True, repr=False, eq=False)
class Matrix:
    name: str
    values: sparse.csr_array
    verbs: list[str]  # of the rows
    columns: list[str]

    def __repr__(self) -> str:
        size = f"{len(self.verbs):,} verbs × {len(self.columns):,} columns"
        return f"<Matrix {self.name!r}: {size}, {self.values.nnz:,} values>"

    def to_pandas(self) -> Any:
        """A dense data frame, so choose the verbs first if the table is wide."""
        pandas = import_module("pandas")
        return pandas.DataFrame(self.values.toarray(), self.verbs, self.columns)


def matrix_of(tables: Tables, name: str, verbs: Sequence[str] | None) -> Matrix:
    """A verb that is asked for has a row, even if that is empty."""
    if name == VECTORS:
        return _vectors(tables, verbs)
    if name not in _COLUMN_KEYS:
        choices = ", ".join([*_COLUMN_KEYS, VECTORS])
        raise VerbclassesError(f"there is no matrix {name!r}; choose from {choices}")
    table, keys = export_table(tables, name, verbs, None), _COLUMN_KEYS[name]
    own, *parts = (in_order(column_of(table, key).dictionary_encode()) for key in ["verb", *keys])
    rows = own.dictionary.to_pylist() if verbs is None else list(verbs)
    column, distinct = groups(pa.table(parts, keys), keys)
    labels = pc.binary_join_element_wise(*(part.cast(pa.string()) for part in distinct), " ")
    cells = table.columns[-1].to_numpy(), (positions(own, rows), column)
    return Matrix(name, sparse.csr_array(cells, (len(rows), len(labels))), rows, labels.to_pylist())


def _vectors(tables: Tables, verbs: Sequence[str] | None) -> Matrix:
    likeness = likeness_of(tables, may_build=True)
    rows = sorted(likeness.verbs) if verbs is None else list(verbs)
    size, width = likeness.vectors.shape
    values = sparse.vstack(
        [sparse.csr_array(likeness.vectors), sparse.csr_array((1, width))], "csr"
    )
    chosen = values[[likeness.rows.get(verb, size) for verb in rows]]
    return Matrix(VECTORS, chosen, rows, list(map(str, range(width))))
