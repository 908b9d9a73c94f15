"""How each verb is used: the tables as count matrices, with one row for every verb."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.descriptions import by_frequency
from verbclasses.clustering.norms import is_of_kind
from verbclasses.core import notation, schemas
from verbclasses.core.arrays import Ints
from verbclasses.core.ascent import Classes
from verbclasses.core.columns import (
    codes_of,
    column_of,
    compact,
    in_order,
    map_words,
    positions,
    select,
)
from verbclasses.core.tables import Tables

INTRANSITIVE_SUBJECT = "subj.intransitive"
_MOST_SLOTS = 64  # beyond these, prepositions are mostly the parser's inventions


@dataclass(frozen=True)
class Labelled:
    matrix: sparse.csr_array  # verbs x columns
    label: Callable[[int], str]  # a column, as users are shown it


class Usage:
    """Rows are the corpus's verbs, commonest first."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.tokens = by_frequency(tables.verb_frames, "verb")
        self.verbs = list(self.tokens)
        self._rows = {verb: row for row, verb in enumerate(self.verbs)}

    def rows(self, verbs: Iterable[str]) -> Ints:
        return np.fromiter(map(self._rows.__getitem__, verbs), np.intp)

    def seen(self, times: int) -> list[str]:
        return [verb for verb, tokens in self.tokens.items() if tokens >= times]

    @cached_property
    def frames(self) -> Labelled:
        """Frame types with no `adv` slot: nearly any verb takes one, in any frame."""
        table = self.tables.verb_frames
        types = map_words(column_of(table, "frame"), lambda frame: frame.removesuffix(":adv"))
        return self._tally(table, types)

    @cached_property
    def labels(self) -> Labelled:
        """The parts of frame types, such as `obj`, `pp.to` and `that`."""
        table = self.tables.verb_frames
        types = self._tally(table, frames := column_of(table, "frame"))
        parts = pc.split_pattern(frames.dictionary, ":")
        labels = parts.values.dictionary_encode()
        has = sparse.csr_array((np.ones(len(labels), np.float32), codes_of(labels), parts.offsets))
        return Labelled(types.matrix @ has, _label_from(labels.dictionary))

    @cached_property
    def marks(self) -> Labelled:
        """Voice, tense, modifiers, and coordinated and governing verbs."""
        table = self._features
        features, values = column_of(table, "feature"), column_of(table, "value")
        pairs = codes_of(features) * len(values.dictionary) + codes_of(values)
        shape = len(self.verbs), len(features.dictionary) * len(values.dictionary)
        label = _pair_label(features.dictionary.to_pylist(), values.dictionary)
        return Labelled(_counts(table, self._rows_of(table), pairs, shape), label)

    @cached_property
    def inflections(self) -> Labelled:
        """Voice, tense and direct speech."""
        features = ["tense", notation.PASSIVE[0], notation.QUOTE[0]]
        table = select(self._features, "feature", features)
        return self._tally(table, compact(column_of(table, "value")))

    @cached_property
    def fillers(self) -> Fillers:
        table = self.tables.read_unsorted(schemas.SLOT_NOUNS.name)
        slots, frames = in_order(column_of(table, "slot")), column_of(table, "frame")
        names = [*slots.dictionary.to_pylist(), INTRANSITIVE_SUBJECT]
        # What "the door opened" says of doors is not what "the wind opened it" says of winds.
        is_alone = (positions(slots, ["subj"]) == 0) & ~is_of_kind(frames, "transitive")
        slot = np.where(is_alone, len(names) - 1, codes_of(slots))
        commonest = np.argsort(-np.bincount(slot, minlength=len(names)), kind="stable")
        names = [names[at] for at in commonest[:_MOST_SLOTS]]
        slot = np.argsort(commonest).astype(np.int32).take(slot)

        nouns = in_order(column_of(table, "noun"))
        is_name = pc.starts_with(nouns.dictionary, notation.NAME_PREFIX)
        pooled = pc.if_else(is_name, notation.NAME_PREFIX, nouns.dictionary).dictionary_encode()
        rows = self._rows_of(table) * len(names) + slot
        kept = slot < len(names)
        shape = len(self.verbs) * len(names), len(pooled.dictionary)
        noun = codes_of(pooled).take(codes_of(nouns))
        matrix = _counts(table.select(["count"]).filter(kept), rows[kept], noun[kept], shape)
        return Fillers(names, pooled.dictionary, matrix)

    @cached_property
    def _features(self) -> pa.Table:
        return self.tables.read(schemas.VERB_FEATURES.name)

    def _rows_of(self, table: pa.Table) -> Ints:
        return positions(column_of(table, "verb"), self.verbs)

    def _tally(self, table: pa.Table, column: pa.DictionaryArray) -> Labelled:
        shape = len(self.verbs), len(column.dictionary)
        matrix = _counts(table, self._rows_of(table), codes_of(column), shape)
        return Labelled(matrix, _label_from(column.dictionary))


@lru_cache(maxsize=1)
def usage_of(tables: Tables) -> Usage:
    """Kept, so that a program's next question about the same tables is answered at once."""
    return Usage(tables)


@dataclass(frozen=True)
class Fillers:
    """What fills each verb's nominal slots, summed over its frames. All names count as one noun."""

    slots: list[str]
    words: pa.StringArray  # nouns, or classes of them
    matrix: sparse.csr_array  # a row for each verb and slot, a column for each word

    def by_verb(self) -> Labelled:
        """With a column for each slot and word."""
        matrix, slots, words = self.matrix, len(self.slots), len(self.words)
        offsets = np.repeat(np.arange(matrix.shape[0]) % slots * words, np.diff(matrix.indptr))
        joined = matrix.data, offsets + matrix.indices, matrix.indptr[::slots]
        shape = matrix.shape[0] // slots, slots * words
        return Labelled(sparse.csr_array(joined, shape), _pair_label(self.slots, self.words))

    def of_slot(self, slot: str) -> sparse.csr_array:
        """verbs x words. Here `subj` stands for the subjects of all frames."""
        names = (slot, INTRANSITIVE_SUBJECT) if slot == "subj" else (slot,)
        is_chosen = np.array([[name in names for name in self.slots]], np.float32)
        verbs = sparse.eye_array(self.matrix.shape[0] // len(self.slots), dtype=np.float32)
        return sparse.kron(verbs, sparse.csr_array(is_chosen), "csr") @ self.matrix

    def of_slots(self, prefix: str) -> sparse.csr_array:
        """The columns of `by_verb` for the slots whose names begin so."""
        is_chosen = np.array([slot.startswith(prefix) for slot in self.slots])
        return self.by_verb().matrix[:, np.repeat(is_chosen, len(self.words))]

    def ascended(self, classes: Classes) -> Fillers:
        credit = classes.of(self.words).astype(np.float32)
        return Fillers(self.slots, classes.names, (self.matrix @ credit).sorted_indices())


def _counts(table: pa.Table, rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((table["count"].to_numpy().astype(np.float32), (rows, columns)), shape)


def _label_from(words: pa.StringArray) -> Callable[[int], str]:
    return lambda column: words[column].as_py()


def _pair_label(kinds: Sequence[str], words: pa.StringArray) -> Callable[[int], str]:
    return lambda column: f"{kinds[column // len(words)]}={words[column % len(words)]}"
