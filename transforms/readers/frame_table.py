"""The frame tokens of one block, as columns. Every word in it is escaped."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import notation
from verbclasses.core.arrays import Ints, sort_order
from verbclasses.core.columns import coded, codes_of, column_of, join_runs, map_words, select


@dataclass(frozen=True)
class FrameTable:
    verbs: pa.DictionaryArray  # one row a frame token
    slots: pa.Table  # token (row of `verbs`), label, head; in the order they are written
    marks: pa.Table  # token, feature, value; in order of token

    @classmethod
    def ordered(cls, verbs: pa.DictionaryArray, slots: pa.Table, marks: pa.Table) -> FrameTable:
        """From slots and marks in any order. Those that tie keep the order that they came in."""
        labels = column_of(slots, "label")
        names = labels.dictionary.to_pylist()
        rank = np.argsort(sorted(range(len(names)), key=lambda at: notation.slot_rank(names[at])))
        place = slots["token"].to_numpy() * len(names) + rank.take(codes_of(labels))
        return cls(
            verbs,
            slots.take(sort_order(place)),
            marks.take(sort_order(marks["token"].to_numpy())),
        )

    def __len__(self) -> int:
        return len(self.verbs)

    @cached_property
    def types(self) -> pa.DictionaryArray:
        labels = column_of(self.slots, "label").dictionary_decode()
        return self._join(self.slots, labels, ":").dictionary_encode()

    def lines(self, all_marks: bool = False) -> list[str]:
        """The tokens in the paper's notation. By default only `+passive` and `+quote` show."""
        return self._written(all_marks).to_pylist()

    def _written(self, all_marks: bool) -> pa.StringArray:
        labels = map_words(column_of(self.slots, "label"), lambda label: label.replace(".", "*", 1))
        heads = map_words(column_of(self.slots, "head"), lambda head: head and f"*{head}")
        slots = _concatenate(" ", labels, heads)

        marks = _concatenate(" +", self.marks["feature"], "*", self.marks["value"])
        plain = {
            f" +{feature}*{value}": f" {text}"
            for text, (feature, value) in notation.PLAIN_MARKS.items()
        }
        marks = map_words(
            marks.dictionary_encode(), lambda mark: plain.get(mark, mark if all_marks else "")
        )
        return _concatenate(
            self.verbs,
            self._join(self.slots, slots, ""),
            self._join(self.marks, marks.dictionary_decode(), ""),
        )

    def columns(self, all_marks: bool = False) -> dict[str, pa.Array]:
        """Each token's `verb`, `frame` and `voice`, and the whole `token` in the notation."""
        is_passive = np.zeros(len(self), int)
        voices = select(self.marks, "feature", notation.PASSIVE[:1])
        is_passive[select(voices, "value", notation.PASSIVE[1:])["token"].to_numpy()] = 1
        voice, token = coded(is_passive, notation.VOICES), self._written(all_marks)
        return {"verb": self.verbs, "frame": self.types, "voice": voice, "token": token}

    def _join(self, rows: pa.Table, text: pa.StringArray, separator: str) -> pa.StringArray:
        return join_runs(rows["token"].to_numpy(), len(self), text, separator)


def escaped(codes: Ints, words: pa.StringArray) -> pa.DictionaryArray:
    """The column whose row i is `words[codes[i]]`, escaped."""
    return map_words(coded(codes, words), notation.escape, notation.MAY_NEED_ESCAPING)


def _concatenate(*parts: pa.Array | pa.ChunkedArray | str) -> pa.StringArray:
    columns = [part if isinstance(part, str) else part.cast(pa.string()) for part in parts]
    joined = pc.binary_join_element_wise(*columns, "")
    return joined.combine_chunks() if isinstance(joined, pa.ChunkedArray) else joined
