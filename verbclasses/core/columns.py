"""Keyed Arrow tables: every column but the last is a dictionary-coded key, the last a number.

All the work is done on the integer codes, so a string is touched once per table, not per row.

>>> table = keyed(verb=["eat", "run", "eat"], count=[1, 2, 3])
>>> sum_by_key(table).to_pydict()
{'verb': ['eat', 'run'], 'count': [4, 2]}
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, renumber, run_starts, sort_order


def coded(codes: Ints, words: Sequence[str] | pa.Array) -> pa.DictionaryArray:
    """The column whose row i is `words[codes[i]]`."""
    dictionary = words if isinstance(words, pa.Array) else pa.array(words, pa.string())
    indices = codes.astype(np.int32, copy=False)
    return pa.DictionaryArray.from_arrays(indices, dictionary, safe=False)


def codes_of(column: pa.DictionaryArray) -> Ints:
    return column.indices.to_numpy()


def column_of(table: pa.Table, name: str) -> pa.Array:
    column = table[name]
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()  # which copies


def keyed(**columns: Sequence[Any]) -> pa.Table:
    """A keyed table from plain lists."""
    *keys, value = columns
    strings = {key: pa.array(columns[key], pa.string()).dictionary_encode() for key in keys}
    return pa.table({**strings, value: columns[value]})


def table_of(rows: Sequence[Sequence[object]], types: Mapping[str, str]) -> pa.Table:
    """A plain table from rows, given each column's name and Arrow type."""
    return pa.table(
        [[row[at] for row in rows] for at in range(len(types))], schema=pa.schema(types)
    )


def spans(data: bytes, start: Ints, stop: Ints) -> pa.Array:
    """`data` itself as strings: a null for the gap before each ascending span, then the span."""
    kind, offset = (pa.string(), np.int32) if len(data) < 2**31 else (pa.large_string(), np.int64)
    offsets = np.zeros(2 * len(start) + 1, offset)
    offsets[1::2], offsets[2::2] = start, stop
    every_second = bytes([0b10101010]) * (len(start) // 4 + 1)
    buffers = list(map(pa.py_buffer, [every_second, offsets, data]))
    return pa.Array.from_buffers(kind, 2 * len(start), buffers)


def coded_spans(data: bytes, start: Ints, stop: Ints) -> pa.DictionaryArray:
    """The text of ascending spans, with one code for each distinct text."""
    encoded = spans(data, start, stop).dictionary_encode()
    codes = np.frombuffer(encoded.indices.buffers()[1], np.int32, 2 * len(start))
    return coded(codes[1::2].copy(), encoded.dictionary.cast(pa.string()))


def compact(column: pa.DictionaryArray) -> pa.DictionaryArray:
    """The same column, without the dictionary entries that no row uses."""
    used, codes = renumber(codes_of(column), len(column.dictionary))
    return coded(codes, column.dictionary.take(used))


def map_words(
    column: pa.DictionaryArray, change: Callable[[str], str], only: str = ""
) -> pa.DictionaryArray:
    """Changes each distinct word in which the pattern `only` is found. Equal words get one code."""
    column = compact(column)
    chosen = pc.match_substring_regex(column.dictionary, only)
    changed = pa.array(map(change, column.dictionary.filter(chosen).to_pylist()), pa.string())
    words = pc.replace_with_mask(column.dictionary, chosen, changed)
    return words.dictionary_encode().take(column.indices)


def join_runs(owner: Ints, owners: int, text: pa.StringArray, separator: str) -> pa.StringArray:
    """For each of `owners`, its rows of `text` joined. `owner` must be sorted."""
    offsets = np.concatenate([[0], np.cumsum(np.bincount(owner, minlength=owners))])
    return pc.binary_join(pa.ListArray.from_arrays(offsets.astype(np.int32), text), separator)


def groups(table: pa.Table, keys: Sequence[str]) -> tuple[Ints, pa.Table]:
    """Numbers the distinct combinations of `keys`: each row's group, and each group's keys."""
    order, starts, distinct = _runs(table, keys)
    group = np.empty(len(order), np.intp)
    group[order] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(order)))
    return group, distinct


def sum_by_key(table: pa.Table, keys: Sequence[str] | None = None) -> pa.Table:
    """One row for each distinct combination of `keys` (by default, all key columns)."""
    *all_keys, value = table.column_names
    order, starts, distinct = _runs(table, keys or all_keys)
    sums = np.add.reduceat(table[value].to_numpy().take(order), starts)
    return distinct.append_column(value, pa.array(sums))


def total(table: pa.Table) -> float:
    return table.columns[-1].to_numpy().sum().item()


def in_order(column: pa.DictionaryArray) -> pa.DictionaryArray:
    """The same column, with codes that sort as its words do."""
    column = compact(column)
    order = pc.sort_indices(column.dictionary).to_numpy()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return coded(places.take(codes_of(column)), column.dictionary.take(order))


def sort_by_key(table: pa.Table) -> pa.Table:
    """Rows and dictionaries in code-point order: the same table however it was put together."""
    *keys, value = table.column_names
    columns = [in_order(column_of(table, key)) for key in keys]
    ranked = pa.table([*columns, table[value]], table.column_names)
    return take_rows(ranked, sort_order(_pack(columns)))


def take_rows(table: pa.Table, rows: Ints) -> pa.Table:
    return pc.take(table, rows, boundscheck=False)


def select(table: pa.Table, key: str, words: Collection[str] | None) -> pa.Table:
    """The rows whose `key` is one of `words`; all rows if that is None."""
    if words is None:
        return table
    return table.filter(positions(column_of(table, key), list(words)) >= 0)


def positions(column: pa.DictionaryArray, words: Sequence[str] | pa.Array) -> Ints:
    """Where each row's word stands in `words`, or -1."""
    found = pc.index_in(column.dictionary, value_set=pa.array(words, pa.string()))
    return found.fill_null(-1).to_numpy().take(codes_of(column))


def _runs(table: pa.Table, keys: Sequence[str]) -> tuple[Ints, Ints, pa.Table]:
    """The rows in order of their codes, where in that order each key starts, and the keys."""
    columns = [column_of(table, key) for key in keys]
    packed = _pack(columns)
    order = sort_order(packed)  # quicker than hashing
    starts = run_starts([packed.take(order)])
    return order, starts, take_rows(pa.table(columns, list(keys)), order.take(starts))


def _pack(columns: list[pa.DictionaryArray]) -> Ints:
    """One integer a row that orders and tells rows apart as their codes do."""
    packed, span = codes_of(columns[0]).astype(np.int64), len(columns[0].dictionary)
    for column in columns[1:]:
        size = len(column.dictionary)
        if span * size >= 2**63:
            distinct, packed = np.unique(packed, return_inverse=True)
            span = len(distinct)
        packed *= size
        packed += codes_of(column)
        span *= size
    return packed
