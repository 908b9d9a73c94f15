"""Avro records of nested maps, put together a column at a time.

Given a table's values one by one, fastavro takes as long as reading and mapping the corpus. Here
Arrow lays out the bytes as Avro's specification says: a string is its length and its bytes, and a
map is some blocks and a zero. A block is the negated number of its entries, its size in bytes, and
then its keys and values in turn.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, run_starts
from verbclasses.core.columns import codes_of, column_of

_BLOCK_ENTRIES = 64  # the most whose number fits in one byte, which decoding relies on
_END_OF_MAP = pa.scalar(b"\0", pa.large_binary())


def encode_records(table: pa.Table) -> tuple[pa.LargeBinaryArray, Ints]:
    """One record for each first key of a sorted table, and the row at which each starts."""
    *keys, last, numbers = (column_of(table, name) for name in table.column_names)
    codes = list(map(_codes, keys))
    # From the innermost map outwards, `entries[i]` covers the rows from `rows[i]` to the next.
    entries = _concatenate(_strings(last), _numbers(numbers))
    rows = np.arange(len(table))
    for depth in range(len(keys), 0, -1):
        firsts = run_starts([code.take(rows) for code in codes[:depth]])
        rows = rows.take(firsts)
        entries = _concatenate(
            _strings(keys[depth - 1].take(rows)), _maps(entries, firsts), _END_OF_MAP
        )
    return entries, rows


def join_from(values: pa.LargeBinaryArray, starts: Ints) -> pa.LargeBinaryArray:
    """The values from each of `starts` up to the next, as one. They lie side by side already."""
    _, offsets, data = values.buffers()
    return _binary(np.frombuffer(offsets, np.int64)[np.append(starts, len(values))], data)


def encode_long(number: int) -> bytes:
    return _longs(np.array([number], np.int64))[0].as_py()


def _maps(entries: pa.LargeBinaryArray, firsts: Ints) -> pa.LargeBinaryArray:
    """The blocks of each map, whose entries run from one of `firsts` to the next."""
    blocks = -(-np.diff(firsts, append=len(entries)) // _BLOCK_ENTRIES)
    first_blocks = blocks.cumsum() - blocks
    starts = np.repeat(firsts - first_blocks * _BLOCK_ENTRIES, blocks)
    starts += np.arange(len(starts)) * _BLOCK_ENTRIES
    contents = join_from(entries, starts)
    counts = pa.array(-np.diff(starts, append=len(entries)))
    headed = _concatenate(_numbers(counts), _numbers(pc.binary_length(contents)), contents)
    return join_from(headed, first_blocks)


def _codes(column: pa.Array) -> Ints:
    """Equal for equal neighbours."""
    if pa.types.is_dictionary(column.type):
        return codes_of(column)
    return np.append(0, np.cumsum(pc.not_equal(column[1:], column[:-1])))


def _strings(column: pa.Array) -> pa.LargeBinaryArray:
    if pa.types.is_dictionary(column.type):
        return _strings(column.dictionary).take(column.indices)
    words = column.cast(pa.large_binary())
    return _concatenate(_numbers(pc.binary_length(words)), words)


def _numbers(numbers: pa.Array) -> pa.LargeBinaryArray:
    if pa.types.is_integer(numbers.type):
        return _longs(numbers.to_numpy().astype(np.int64, copy=False))
    doubles = numbers.to_numpy().astype("<f8", copy=False)
    return _binary(np.arange(len(doubles) + 1) * doubles.itemsize, pa.py_buffer(doubles))


def _longs(numbers: Ints) -> pa.LargeBinaryArray:
    """The sign goes into the lowest bit. A byte holds seven bits, and whether more follow."""
    rest: np.ndarray = (numbers << 1 ^ numbers >> 63).view(np.uint64)
    sizes = np.ones(len(rest) + 1, np.int64)
    for shift in range(7, int(rest.max(initial=0)).bit_length(), 7):
        sizes[1:] += rest >= 1 << shift
    offsets = sizes.cumsum() - 1
    data, at = np.empty(offsets[-1], np.uint8), offsets[:-1]
    while len(rest):
        longer = np.flatnonzero(rest > 127)
        data[at] = rest
        data[at := at.take(longer)] |= 128
        rest, at = rest.take(longer) >> 7, at + 1
    return _binary(offsets, pa.py_buffer(data))


def _binary(offsets: Ints, data: pa.Buffer) -> pa.LargeBinaryArray:
    buffers = [None, pa.py_buffer(offsets.astype(np.int64, copy=False)), data]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


def _concatenate(*parts: pa.LargeBinaryArray | pa.Scalar) -> pa.LargeBinaryArray:
    return pc.binary_join_element_wise(*parts, pa.scalar(b"", pa.large_binary()))
