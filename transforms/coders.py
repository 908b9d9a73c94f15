"""How counts travel between workers.

Beam moves whole tables, never single counts: `CombinePerKey` manages about 80,000 distinct keys
a second, and a corpus has millions.
"""

from dataclasses import dataclass

import apache_beam as beam
import numpy as np
import pyarrow as pa

from verbclasses.core.columns import coded, codes_of, column_of, compact


@dataclass(frozen=True)
class Rows:
    """Part of a keyed table. The type exists so that Beam picks the coder below."""

    table: pa.Table


# ((table name, shard number), rows)
type Shard = tuple[tuple[str, int], Rows]
# (table name, rows)
type PartialCounts = tuple[str, Rows]


class RowsCoder(beam.coders.Coder):
    """Compressed Arrow, with only the words that these rows use."""

    def encode(self, rows: Rows) -> bytes:
        columns = [_narrowed(column_of(rows.table, name)) for name in rows.table.column_names]
        batch = pa.record_batch(columns, names=rows.table.column_names)
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        with pa.ipc.new_stream(sink, batch.schema, options=options) as writer:
            writer.write_batch(batch)
        return sink.getvalue().to_pybytes()

    def decode(self, data: bytes) -> Rows:
        options = pa.ipc.IpcReadOptions(use_threads=False)
        batch = pa.ipc.open_stream(data, options=options).read_next_batch()
        return Rows(pa.table(list(map(_widened, batch.columns)), names=batch.column_names))

    def estimate_size(self, rows: Rows) -> int:
        # Beam samples sizes between all steps, and by default would encode the table to do so.
        return 4 * rows.table.num_columns * len(rows.table)

    def to_type_hint(self) -> type[Rows]:
        return Rows


def _narrowed(column: pa.Array) -> pa.Array:
    """In the smallest integer type that holds it, which halves what there is to compress."""
    if pa.types.is_dictionary(column.type):
        column = compact(column)
        return pa.DictionaryArray.from_arrays(
            _narrowed(column.indices), column.dictionary, safe=False
        )
    if pa.types.is_string(column.type):
        return column
    values = column.to_numpy()
    if pa.types.is_integer(column.type):
        values = values.astype(np.min_scalar_type(values.max(initial=0)))
    return pa.array(values)


def _widened(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return coded(codes_of(column), column.dictionary)
    return column.cast(pa.int64()) if pa.types.is_integer(column.type) else column


beam.coders.registry.register_coder(Rows, RowsCoder)
