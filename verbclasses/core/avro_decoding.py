"""Avro records of nested maps, taken apart a column at a time.

The default method reads every verb's nouns, and fastavro would take longer to make Python objects
of them than all the rest of the command. Our maps are written in short blocks that state their
size, so a value can be passed over unread, and all blocks of one depth are walked side by side.
"""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import Ints
from verbclasses.core.columns import coded_spans, positions
from verbclasses.core.schemas import Layout

_DOUBLE = np.dtype("<f8")


def decode_records(
    layout: Layout, blocks: Sequence[bytes], keys: Collection[str] | None
) -> pa.Table:
    """The rows of the records in `blocks` whose first column is one of `keys`, or all rows."""
    data = _Bytes(b"".join(blocks), pa.types.is_integer(layout.number_type))
    edges: Ints = np.cumsum([0, *map(len, blocks)], dtype=data.offset_type)
    starts, stops = edges[:-1], edges[1:]
    levels: list[tuple[pa.DictionaryArray, Ints]] = []
    # A record has the same form as an entry of a map: a string, then a value.
    for depth in reversed(range(len(layout.columns) - 1)):
        words, values = data.strings(data.entries(starts, stops, depth))
        if keys is not None and not levels:
            wanted = positions(words, list(keys)) >= 0
            words, values = words.filter(wanted), values[wanted]
        levels.append((words, values))
        if depth:
            starts, stops = data.map_blocks(values)
    columns = [
        outer.take(
            np.repeat(np.arange(len(at)), np.diff(values.searchsorted(at), append=len(values)))
        )
        for outer, at in levels[:-1]
    ]
    return pa.table([*columns, words, data.numbers(values)], names=list(layout.columns))


class _Bytes:
    """Each method works at many offsets at once."""

    def __init__(self, data: bytes, has_integers: bool) -> None:
        self._bytes = data
        self._data = np.frombuffer(data, np.uint8)
        self.offset_type = np.int32 if len(data) < 2**31 else np.int64
        self._has_integers = has_integers

    def entries(self, starts: Ints, stops: Ints, depth: int) -> Ints:
        """The offsets, in order, of the entries in these blocks. `depth` maps nest in each."""
        skip: Callable[[Ints], Ints] = self._skip_map if depth else self._skip_number
        found = [starts]
        while len(starts):
            length, text = self._long(starts)
            starts = skip(text + length)
            more = starts < stops
            starts, stops = starts[more], stops[more]
            found.append(starts)
        return np.sort(np.concatenate(found))

    def map_blocks(self, maps: Ints) -> tuple[Ints, Ints]:
        """Where the entries of each block of these maps start and stop. No map is empty."""
        starts, stops = [maps[:0]], [maps[:0]]
        while len(maps):
            start, stop = self._block(maps)
            starts.append(start)
            stops.append(stop)
            maps = stop[self._data.take(stop) != 0]
        return np.concatenate(starts), np.concatenate(stops)

    def strings(self, at: Ints) -> tuple[pa.DictionaryArray, Ints]:
        """The strings at ascending offsets, and where they end."""
        length, start = self._long(at)
        stop = start + length
        return coded_spans(self._bytes, start, stop), stop

    def numbers(self, at: Ints) -> np.ndarray:
        if self._has_integers:
            return self._long(at, np.int64)[0]
        from_each_byte = max(len(self._data) - _DOUBLE.itemsize + 1, 0)
        return np.ndarray(from_each_byte, _DOUBLE, self._data, strides=1)[at]

    def _skip_number(self, at: Ints) -> Ints:
        return self._long(at)[1] if self._has_integers else at + _DOUBLE.itemsize

    def _skip_map(self, at: Ints) -> Ints:
        _, at = self._block(at)
        unfinished = np.flatnonzero(self._data.take(at))
        while len(unfinished):
            _, at[unfinished] = self._block(at[unfinished])
            unfinished = unfinished[self._data.take(at[unfinished]) != 0]
        return at + 1

    def _block(self, at: Ints) -> tuple[Ints, Ints]:
        # A block has so few entries that their number takes one byte.
        size, start = self._long(at + 1)
        return start, start + size

    def _long(self, at: Ints, kind: type | None = None) -> tuple[Ints, Ints]:
        """Integers from 0 up, and where they end. Avro doubles them, and puts 7 bits in a byte."""
        byte, end = self._data.take(at), at + 1
        value = ((byte & 127) >> 1).astype(kind or at.dtype)
        longer, shift = np.flatnonzero(byte > 127), 6
        while len(longer):
            byte = self._data.take(end[longer])
            value[longer] |= (byte & 127).astype(value.dtype) << shift
            end[longer] += 1
            longer, shift = longer[byte > 127], shift + 7
        return value, end
