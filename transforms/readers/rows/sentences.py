"""The sentences of a file that has one word a line."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, true_rows
from verbclasses.transforms.readers.lines import Lines
from verbclasses.transforms.readers.records import UNDECODABLE, Fault, Records, check_error_count

_OPENING = re.compile(rb"#|[01][\t.-]")
_ROW = re.compile(rb"^\d", re.MULTILINE)
_ID = "sent_id"
_TAG_ID = r"""\s(?:xml:)?(?:id|n)=["']?(?P<id>[^"'\s>]*)"""


class Sentences:
    """Which sentence each line belongs to, and which sentences are set aside."""

    def __init__(self, lines: Lines, breaks: Mask, comments: Mask, numbered: bool) -> None:
        """`breaks` are the lines between sentences. `numbered` rows begin with their ID."""
        self.lines, self._is_comment, self._numbered = lines, comments, numbered
        is_row = ~(breaks | comments)
        self.rows = np.flatnonzero(is_row)
        opens = ~breaks & np.concatenate([[True], breaks[:-1]])
        self._first_line = true_rows(opens)
        self.of_line = np.cumsum(opens, dtype=np.int32)
        self.of_line -= 1
        self._faults: dict[int, tuple[int, str]] = {}
        undecodable = np.array(lines.undecodable, int)
        self.reject(undecodable[is_row[undecodable]], UNDECODABLE)

    def reject(self, lines: Ints, reason: str | Callable[[int], str]) -> None:
        """Sets aside the sentences of these lines. A function is given the index into `lines`."""
        sentences, first = np.unique(self.of_line.take(lines), return_index=True)
        for sentence, at in zip(map(int, sentences), map(int, first), strict=True):
            if sentence not in self._faults:
                text = reason(at) if callable(reason) else reason
                self._faults[sentence] = lines[at], text
                check_error_count(len(self._faults), self.lines.start[lines[at]], text)

    def require_columns(self, fewest: int, most: int | None) -> None:
        found = self.lines.fields.take(self.rows)
        wrong = np.flatnonzero((found < fewest) | (found > most) if most else found < fewest)
        self.reject(self.rows[wrong], lambda at: wrong_columns(found[wrong[at]], fewest))

    def sound(self, lines: Ints) -> Ints:
        if not self._faults:
            return lines
        return lines[~np.isin(self.of_line.take(lines), list(self._faults))]

    def _fault(self, sentence: int) -> Fault:
        line, reason = self._faults[sentence]
        offset = int(self.lines.start[line])
        if not self._numbered:
            return Fault(offset, reason)
        first, after = np.searchsorted(self.of_line, np.array([sentence, sentence + 1], np.int32))
        text = self.lines.data[self.lines.start[first] : self.lines.stop[after - 1]]
        lacks_start, lacks_words = not _OPENING.match(text), not _ROW.search(text)
        starts = (b"\n" + text).count(b"\n1\t")
        return Fault(offset, reason, lacks_start, lacks_words and not lacks_start, starts)

    def records(self) -> Records:
        # Comments alone, such as a licence header, are no sentence.
        has_rows = np.zeros(len(self._first_line), bool)
        has_rows[self.of_line.take(self.rows)] = True
        faults = [self._fault(sentence) for sentence in sorted(self._faults)]
        return Records(self.lines.start[self._first_line[has_rows]], faults, self.lines.newlines)

    def table(self) -> pa.Table:
        """Each sentence's `offset`, and its `id` from a `sent_id` comment or an `<s>` tag."""
        lines = self.lines
        comments = true_rows(self._is_comment)
        # Most of a corpus's comments are long ones that give the text.
        third = lines.bytes.take(lines.start.take(comments) + 2, mode="clip")
        comments, text = self._texts(comments[(third == ord("s")) | (third == ord("e"))])
        text = pc.ascii_ltrim(text, "# ")
        rest = pc.ascii_ltrim_whitespace(pc.binary_replace_slice(text, 0, len(_ID), ""))
        naming = np.flatnonzero(pc.and_(pc.starts_with(text, _ID), pc.starts_with(rest, "=")))
        ids = pc.ascii_trim_whitespace(pc.binary_replace_slice(rest.take(naming), 0, 1, ""))
        source = np.full(len(self._first_line), -1)
        source[self.of_line.take(comments.take(naming))] = np.arange(len(naming))

        above = self._first_line[(source < 0) & (self._first_line > 0)] - 1
        tags, text = self._texts(above[lines.first_byte.take(above) == ord("<")])
        source[self.of_line.take(tags + 1)] = len(ids) + np.arange(len(tags))
        ids = pa.concat_arrays([ids, pc.struct_field(pc.extract_regex(text, _TAG_ID), "id")])
        found = ids.take(pa.array(source, mask=source < 0))
        return pa.table({"id": found, "offset": lines.start.take(self._first_line)})

    def _texts(self, chosen: Ints) -> tuple[Ints, pa.StringArray]:
        """Those of the lines that can be decoded."""
        lines = self.lines
        chosen = np.setdiff1d(chosen, np.array(lines.undecodable, int), assume_unique=True)
        return chosen, lines.strings(lines.start.take(chosen), lines.stop.take(chosen))


def wrong_columns(found: int, expected: int) -> str:
    return f"{found} column{'s' if found > 1 else ''}, expected {expected}"
