"""Where each verb token of a block comes from, and what it says there."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import examples
from verbclasses.core.arrays import Ints, run_starts, true_rows
from verbclasses.core.columns import codes_of, column_of, positions
from verbclasses.transforms.frames.quotations import SHORT_SENTENCE, Quotations
from verbclasses.transforms.readers.frame_table import FrameTable
from verbclasses.transforms.readers.pieces import Piece
from verbclasses.transforms.readers.records import Records
from verbclasses.transforms.readers.reports import PieceReport

# Each verb of a sentence gets a copy of both.
_LONGEST_QUOTED = 150  # tokens
_LONGEST_ID = 200

type LinesBefore = Mapping[tuple[str, int], int]  # by a piece's file and offset


class Sources:
    """A block is the `data` of some pieces, which start at `bounds`.

    Its tables have `file` and the corpus's own `sentence` id. For a sentence that has none, they
    have the `offset` of its piece and its `line` there, from which `with_ids` makes one.
    """

    def __init__(self, pieces: Sequence[Piece], data: bytes, bounds: Sequence[int]) -> None:
        self._files = pa.array([piece.source for piece in pieces]).dictionary_encode()
        self._offsets = np.array([piece.offset for piece in pieces])
        self._data, self._bounds = data, np.array(bounds)

    def examples(self, frames: FrameTable, quotations: Quotations, records: Records) -> pa.Table:
        """The block's candidates: also `verb`, `frame`, `text` and `rank`."""
        spans = quotations.spans(SHORT_SENTENCE)
        rank = quotations.ranks(spans)
        # In corpus order, quotations overlap, and so compress well.
        chosen = np.sort(examples.shortlist(frames.verbs, frames.types, rank)[0])
        return pa.table(
            {
                "verb": frames.verbs.take(chosen),
                "frame": frames.types.take(chosen),
                "text": quotations.texts(spans, chosen),
                "rank": rank.take(chosen),
                **self._places(quotations.tokens.sentences(), quotations.sentence[chosen], records),
            }
        )

    def of_tokens(self, quotations: Quotations | None, records: Records) -> pa.Table:
        """For every verb token: also its `word` number and `text`. Frame tokens have neither."""
        if quotations:
            every = np.arange(len(quotations.sentence))
            texts = quotations.texts(quotations.spans(_LONGEST_QUOTED), every)
            places = self._places(quotations.tokens.sentences(), quotations.sentence, records)
            plain = pc.replace_substring(texts, "\t", "")
            return pa.table({**places, "word": quotations.place, "text": plain})
        offsets = np.setdiff1d(records.offsets, [fault.offset for fault in records.faults])
        blank = pa.repeat("", len(offsets))
        lines = pa.table({"id": blank, "offset": offsets})
        places = self._places(lines, np.arange(len(offsets)), records)
        return pa.table({**places, "word": pa.nulls(len(offsets), pa.int64()), "text": blank})

    def _places(self, sentences: pa.Table, rows: Ints, records: Records) -> dict[str, pa.Array]:
        offsets, ids = sentences["offset"].to_numpy(), column_of(sentences, "id").fill_null("")
        lengths = pc.binary_length(ids).to_numpy()
        if lengths.max(initial=0) > _LONGEST_ID:
            ids = pc.utf8_slice_codeunits(ids, 0, _LONGEST_ID)
        piece = self._bounds.searchsorted(offsets, "right") - 1
        start, line = np.zeros((2, len(offsets)), np.int64)
        if len(unnamed := true_rows(lengths == 0)):
            newlines = self._newlines if records.newlines is None else records.newlines
            firsts = newlines.searchsorted(self._bounds).take(piece[unnamed])
            line[unnamed] = newlines.searchsorted(offsets[unnamed]) - firsts + 1
            start[unnamed] = self._offsets.take(piece[unnamed])
        return {
            "file": self._files.take(piece.take(rows)),
            "sentence": ids.take(rows),
            "offset": pa.array(start.take(rows)),
            "line": pa.array(line.take(rows)),
        }

    @cached_property
    def _newlines(self) -> Ints:
        return true_rows(np.frombuffer(self._data, np.uint8) == ord("\n"))


def lines_before(reports: Iterable[PieceReport]) -> LinesBefore:
    """For the pieces that follow these."""
    lines: Counter[str] = Counter()
    found = {}
    for report in sorted(reports, key=lambda report: report.offset):
        lines[report.path] += report.lines
        found[report.source, report.offset + report.size] = lines[report.path]
    return found


def later_pieces(table: pa.Table) -> list[tuple[str, int]]:
    """Those whose `LinesBefore` the table needs."""
    pieces = table.select(["file", "offset"]).filter(table["offset"].to_numpy() > 0)
    offsets = pieces["offset"].to_numpy()
    firsts = run_starts([codes_of(column_of(pieces, "file")), offsets])
    return [(pieces["file"][row].as_py(), int(offsets[row])) for row in firsts]


def with_ids(table: pa.Table, before: LinesBefore) -> pa.Table:
    """A sentence with no id of its own is called by its line in the file."""
    files, ids = column_of(table, "file"), column_of(table, "sentence")
    offsets, line = table["offset"].to_numpy(), table["line"].to_numpy().copy()
    for file, offset in set(later_pieces(table)):
        line[(offsets == offset) & (positions(files, [file]) == 0)] += before[file, offset]
    if line.any():
        called = pc.binary_join_element_wise("line", pa.array(line).cast(pa.string()), " ")
        ids = pc.if_else(line > 0, called, ids)
    return table.drop_columns(["offset", "line", "sentence"]).append_column("sentence", ids)
