"""A block of bytes as lines and tab-separated fields, which are never copied.

CSV readers pad or drop malformed rows and lose line numbers. Here a field is just two offsets,
so a reader can check every row and decode only the columns that it needs. CoNLL-U has too many tabs
to list, so they are kept as one bit a byte, and counted and found 64 bits at a time.
"""

import codecs
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, set_bits, true_rows
from verbclasses.core.columns import coded_spans, spans
from verbclasses.transforms.readers.records import UNDECODABLE, BlockLimitError, check_error_count

_TAB, _NEWLINE, _RETURN, _SPACE = b"\t\n\r "
MOST_DIGITS = 7
_CACHE_BYTES = 256 << 10
# Each line costs about 100 bytes of memory, so a block with more lines must not have shorter ones.
_MAX_SHORT_LINES = 2 << 20
_MIN_MEAN_LINE_BYTES = 8
_MARGIN = 8  # one word
_WINDOW = 56  # the bits of a word that are left, whichever bit of a byte it ends at


class Lines:
    """`data` must end with a newline. Spans leave out byte-order marks and line ends."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bytes = np.frombuffer(data, np.uint8)
        newlines, self._tabs = _find(self.bytes, _NEWLINE, _TAB)
        _check_density(newlines, len(data))
        self.newlines = set_bits(newlines[_MARGIN:])
        self.stop = self.newlines.copy()
        self.start = np.concatenate([[0], self.stop[:-1] + 1])
        self.first_byte = self.bytes.take(self.start)
        marked = np.flatnonzero(self.first_byte == codecs.BOM_UTF8[0])
        for index, byte in enumerate(codecs.BOM_UTF8):
            marked = marked[self.bytes.take(self.start.take(marked) + index) == byte]
        self.start[marked] += len(codecs.BOM_UTF8)
        self.first_byte[marked] = self.bytes.take(self.start.take(marked))
        if b"\r" in data:
            self.stop -= (self.bytes.take(self.stop - 1) == _RETURN) & (self.stop > self.start)

    def blank(self) -> Mask:
        blank = self.start == self.stop
        indented = np.flatnonzero((self.first_byte <= _SPACE) & ~blank)
        blank[indented] = pc.ascii_is_space(self.strings(self.start[indented], self.stop[indented]))
        return blank

    @cached_property
    def undecodable(self) -> list[int]:
        """The lines that are not UTF-8."""
        if is_utf8(self.data):
            return []
        is_invalid = self.bytes != np.frombuffer(replace_undecodable(self.data), np.uint8)
        lines = np.flatnonzero(np.logical_or.reduceat(is_invalid, self.start))
        check_error_count(len(lines), self.start[lines[0]], UNDECODABLE)
        return lines.tolist()

    @cached_property
    def fields(self) -> Ints:
        """How many each line has."""
        words = self._tabs.view(">u8")[1:].astype(np.uint64)
        word = self.newlines >> 6
        later = np.bitwise_count(words.take(word) << (self.newlines & 63).view(np.uint64))
        tabs = np.bitwise_count(words).cumsum(dtype=np.int32).take(word) - later
        return np.diff(tabs, prepend=np.int32(0)) + 1

    def stretches(self, lines: Ints, first: int, last: int) -> pa.DictionaryArray:
        """From one field to another, counted from 0. All of `lines` have that many."""
        tabs, before = self._listed_tabs
        before = before.take(lines)
        start = tabs.take(before + first - 1) + 1 if first else self.start.take(lines)
        return coded_spans(
            self.data, start, np.minimum(tabs.take(before + last), self.stop.take(lines))
        )

    @cached_property
    def _listed_tabs(self) -> tuple[Ints, Ints]:
        """Their offsets, with one past the end; and how many come before each line."""
        own = self.fields - 1
        return np.append(set_bits(self._tabs[_MARGIN:]), len(self.data)), own.cumsum() - own

    def last_tabs(self, lines: Ints, *places: int) -> list[Ints]:
        """Where each line has these tabs, counting back from 1. All of `lines` have that many."""
        # `words[i]` is the word that ends with the bits of bytes 8i to 8i + 7.
        words = np.ndarray(len(self._tabs) - _MARGIN, ">u8", self._tabs, offset=1, strides=(1,))

        def bits_before(offsets: Ints) -> np.ndarray:
            bits = words[offsets >> 3].astype(np.uint64)
            bits >>= 8 - (offsets.astype(np.uint8) & 7)
            bits &= (1 << _WINDOW) - 1
            return bits

        edge = self.newlines.take(lines)
        window = bits_before(edge)
        found = {}
        for place in range(1, max(places) + 1):
            spent = true_rows(window == 0)
            while len(spent):
                edge[spent] -= _WINDOW
                window[spent] = bits_before(edge.take(spent))
                spent = spent[window.take(spent) == 0]
            # Subtracting 1 flips the lowest bit that is set, and those below it.
            flipped = window - 1
            if place in places:
                found[place] = edge - np.bitwise_count(window ^ flipped)
            window &= flipped
        return [found[place] for place in places]

    def strings(self, start: Ints, stop: Ints) -> pa.StringArray:
        """The text of these ascending spans."""
        return spans(self.data, start, stop).drop_null()

    def end_with(self, lines: Ints, ending: bytes) -> Mask:
        """`ending` has eight bytes, which are compared as one number."""
        words = np.ndarray(max(len(self.data) - _MARGIN + 1, 0), "<u8", self.bytes, strides=(1,))
        starts = self.stop.take(lines) - _MARGIN
        return words[starts] == int.from_bytes(ending, "little") if len(words) else starts >= 0

    def first_numbers(self, lines: Ints) -> tuple[Ints, Ints]:
        """The number that each line's first field spells, or -1; and where such a field ends."""
        end = self.start.take(lines) + 1
        digit = self.first_byte.take(lines) - np.uint8(ord("0"))
        value, wrong = digit.astype(np.int32), digit > 9
        following = self.bytes.take(end)
        longer = np.flatnonzero((following != _TAB) & ~wrong)
        for _ in range(1, MOST_DIGITS):
            at = end.take(longer)
            digit = self.bytes.take(at) - np.uint8(ord("0"))
            value[longer], end[longer] = value.take(longer) * 10 + digit, at + 1
            wrong[longer[digit > 9]] = True
            longer = longer.compress((self.bytes.take(at + 1) != _TAB) & (digit <= 9))
        wrong[longer] = True
        value[wrong] = -1
        return value, end


def replace_undecodable(data: bytes) -> bytes:
    """Return `data` with `?` for each byte that is not UTF-8, so that all offsets still hold."""
    return data.decode(errors="surrogateescape").encode(errors="replace")


def _check_density(newline_bits: np.ndarray, byte_count: int) -> None:
    line_counts = np.bitwise_count(newline_bits.view(np.uint64))
    line_count = int(line_counts.sum(dtype=np.int64))
    if line_count > max(_MAX_SHORT_LINES, byte_count // _MIN_MEAN_LINE_BYTES):
        median_word = line_counts.cumsum(dtype=np.int64).searchsorted(line_count // 2)
        raise BlockLimitError(
            64 * (int(median_word) - 1),
            f"has {line_count:,} lines in {byte_count >> 20} MB, so nearly all are malformed or "
            f"empty; the limit is a mean of {_MIN_MEAN_LINE_BYTES} bytes a line",
        )


def _find(data: np.ndarray, *wanted: int) -> np.ndarray:
    """For each wanted value, a bit for each byte, in whole words after an empty one."""
    bits = np.zeros((len(wanted), _MARGIN + len(data) // 64 * 8 + 8), np.uint8)
    for start in range(0, len(data), _CACHE_BYTES):
        for row, value in zip(bits, wanted, strict=True):
            found = np.packbits(data[start : start + _CACHE_BYTES] == value)
            row[_MARGIN + start // 8 :][: len(found)] = found
    return bits


def is_utf8(data: bytes) -> bool:
    # Arrow checks in place, where `bytes.decode` would build a string of up to four times the size.
    offsets = pa.py_buffer(np.array([0, len(data)], np.int32))
    try:
        pa.Array.from_buffers(pa.string(), 1, [None, offsets, pa.py_buffer(data)]).validate(
            full=True
        )
    except pa.ArrowInvalid:
        return False
    return True
