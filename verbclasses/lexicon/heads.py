"""The heads of some verbs' slots, and what kinds of word they are."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.core import schemas
from verbclasses.core.arrays import Ints, Mask, sort_order
from verbclasses.core.ascent import sense_shares
from verbclasses.core.columns import codes_of, column_of, in_order, positions
from verbclasses.core.notation import NAME_PREFIX
from verbclasses.core.tables import Tables
from verbclasses.core.taxonomy import CLASSLESS_PRONOUNS, PERSONAL_PRONOUNS, Taxonomy

NOUN, PRONOUN, NAME = range(3)


class Heads:
    """The rows of `slot-nouns` for some verbs."""

    def __init__(self, tables: Tables, verbs: Sequence[str]) -> None:
        self.tables, self.verbs = tables, verbs
        table = tables.read_unsorted(schemas.SLOT_NOUNS.name, verbs)
        self.verb = positions(column_of(table, "verb"), verbs)
        self._frames, self.slots = column_of(table, "frame"), column_of(table, "slot")
        self.count = table["count"].to_numpy()
        # Ties go to the first column, and must not depend on which other verbs were asked for.
        nouns = in_order(column_of(table, "noun"))
        self._noun, self.words = codes_of(nouns), nouns.dictionary

    def matrix(
        self, slot: str, where: Callable[[pa.DictionaryArray], Mask] | None = None
    ) -> sparse.csr_array:
        """verbs x words: the counts in one slot, of all frames or of some."""
        rows = self._by_slot.get(slot, np.zeros(0, int))
        if where:
            rows = rows[where(self._frames.take(rows))]
        cells = self.count.take(rows).astype(float), (self.verb.take(rows), self._noun.take(rows))
        return sparse.csr_array(cells, (len(self.verbs), len(self.words)))

    @cached_property
    def _by_slot(self) -> dict[str, Ints]:
        codes, names = codes_of(self.slots), self.slots.dictionary.to_pylist()
        rows = np.split(sort_order(codes), np.bincount(codes, minlength=len(names)).cumsum())
        return dict(zip(names, rows, strict=False))

    @cached_property
    def senses(self) -> sparse.csr_array:
        return known_senses(self.tables.taxonomy, self.words)

    @cached_property
    def kinds(self) -> np.ndarray:
        return kinds_of(self.words)


def known_senses(taxonomy: Taxonomy, words: pa.StringArray) -> sparse.csr_array:
    """A name's three senses are a guess, by which the subject of *say* would be a location."""
    return sense_shares(taxonomy, pc.if_else(pc.starts_with(words, NAME_PREFIX), "", words))


def kinds_of(words: pa.StringArray) -> np.ndarray:
    is_pronoun = pc.is_in(words, pa.array(PERSONAL_PRONOUNS + CLASSLESS_PRONOUNS))
    return PRONOUN * np.asarray(is_pronoun) + NAME * np.asarray(pc.starts_with(words, NAME_PREFIX))
