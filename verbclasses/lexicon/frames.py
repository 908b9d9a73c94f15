"""Each verb's frames, with their examples."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from verbclasses.core import schemas
from verbclasses.core.arrays import Ints, Mask, leading
from verbclasses.core.columns import codes_of, column_of, groups, positions
from verbclasses.core.examples import split_text
from verbclasses.core.notation import VOICES
from verbclasses.core.tables import Tables
from verbclasses.lexicon.entries import Example, Frame


class Frames:
    """The rows of `verb-frames` for some verbs. Lists that it gives have one entry a verb."""

    def __init__(self, tables: Tables, verbs: Sequence[str]) -> None:
        self._tables, self.verbs = tables, verbs
        self._table = tables.read(schemas.VERB_FRAMES.name, verbs)
        self.types = column_of(self._table, "frame")
        self._verb = positions(column_of(self._table, "verb"), verbs)
        self._count = self._table["count"].to_numpy()
        self.tokens = self.totals(np.ones(len(self._table), bool))

    def commonest(self, top: int) -> list[list[Frame]]:
        rows = leading(self._verb, self._count, top)
        tokens = self.tokens.take(self._verb[rows])
        examples, _, owner = self._examples
        quoted = np.flatnonzero(np.isin(owner, rows))
        by_row = defaultdict(list)
        for row, example in zip(owner[quoted].tolist(), _read(examples, quoted), strict=True):
            by_row[row].append(example)
        found: list[list[Frame]] = [[] for _ in self.verbs]
        counts = self._count[rows]
        columns = rows, self._verb[rows], self.types.take(rows), counts, counts / tokens
        for row, verb, frame, count, share in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            found[verb].append(Frame(frame, count, share, by_row[row]))
        return found

    def totals(self, is_chosen: Mask) -> Ints:
        return np.bincount(self._verb, self._count * is_chosen, len(self.verbs)).astype(int)

    def illustrate(self, is_chosen: Mask, voice: str) -> list[Example | None]:
        """From the commonest of the chosen frames that has an example in this voice."""
        examples, voices, owner = self._examples
        rows = np.flatnonzero(is_chosen.take(owner) & (voices == VOICES.index(voice)))
        verb = self._verb.take(owner[rows])
        best = leading(verb, self._count.take(owner[rows]), 1)
        found = dict(zip(verb[best].tolist(), _read(examples, rows[best]), strict=True))
        return list(map(found.get, range(len(self.verbs))))

    @cached_property
    def _examples(self) -> tuple[pa.Table, Ints, Ints]:
        """With each one's voice, and its row of `verb-frames`."""
        examples, size = self._tables.examples(self.verbs), len(self._table)
        keys = ["verb", "frame"]
        pair, _ = groups(pa.concat_tables([self._table.select(keys), examples.select(keys)]), keys)
        return examples, codes_of(column_of(examples, "voice")), pair[:size].argsort()[pair[size:]]


def _read(examples: pa.Table, rows: Ints) -> list[Example]:
    names = "text", "voice", "file", "sentence"
    columns = [examples[name].take(rows).cast(pa.string()).to_pylist() for name in names]
    found = []
    for text, *fields in zip(*columns, strict=True):
        before, verb, after = split_text(text)
        found.append(Example(before + verb + after, len(before), len(before + verb), *fields))
    return found
