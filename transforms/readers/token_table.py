"""The one columnar form that every parsed corpus takes, whatever its annotation scheme.

Trees follow Universal Dependencies: content words are heads, and prepositions and auxiliaries
hang from them. A token is a row number. Row 0 is the null token: it heads every root, has an
empty lemma and no tag, and stands for "none" wherever a rule looks for a token and finds none.
"""

import itertools
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum, IntFlag, auto
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, true_rows
from verbclasses.core.columns import codes_of
from verbclasses.transforms.readers.links import first_below, last_below


class Tag(IntFlag):
    """A word class and, for verbs and auxiliaries, an inflection."""

    NONE = 0
    NOUN = auto()
    NAME = auto()
    PRONOUN = auto()
    NUMBER = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    VERB = auto()
    AUXILIARY = auto()
    PREPOSITION = auto()
    PUNCTUATION = auto()

    BASE = auto()
    PRESENT = auto()
    PAST = auto()
    MODAL = auto()
    GERUND = auto()
    PARTICIPLE = auto()

    NOMINAL = NOUN | NAME | PRONOUN | NUMBER
    VERBAL = VERB | AUXILIARY
    FINITE = PRESENT | PAST | MODAL
    INFLECTION = FINITE | BASE | GERUND | PARTICIPLE


class Relation(IntEnum):
    OTHER = 0
    SUBJECT = auto()
    PASSIVE_SUBJECT = auto()
    OBJECT = auto()
    INDIRECT_OBJECT = auto()
    OBLIQUE = auto()  # the head of a PP's complement, or a stranded preposition
    AGENT = auto()  # an oblique that is the logical subject if its verb is passive
    ADVERB = auto()  # bare nouns such as "yesterday" too
    PARTICLE = auto()
    CONJUNCT = auto()

    # Words that head no clause, even when tagged as verbs.
    CASE = auto()
    FIXED = auto()  # a later word of a complex preposition
    MARK = auto()  # "that", "whether", infinitival "to"
    AUXILIARY = auto()
    PASSIVE_AUXILIARY = auto()
    COPULA = auto()
    MODIFIER = auto()  # before a noun: "the broken window"
    NAME_PART = auto()  # a later word of a name

    ROOT = auto()
    CLAUSAL_SUBJECT = auto()
    CLOSED_COMPLEMENT = auto()  # UD's ccomp
    OPEN_COMPLEMENT = auto()  # UD's xcomp: a clause or predicate that borrows its subject
    ADVERBIAL_CLAUSE = auto()
    NOUN_CLAUSE = auto()  # UD's acl
    RELATIVE_CLAUSE = auto()
    PARATAXIS = auto()


_QUOTATION_MARKS = ('"', "'", "“", "”", "‘", "``", "''", "`", "«", "»")


@dataclass(frozen=True)
class TokenTable:
    """Each array has one entry a row. Scheme adapters edit `tag`, `head` and `relation`."""

    sentence: Ints  # row of `sentences()`
    sentences: Callable[[], pa.Table]  # `id` (or null) and `offset`, its first byte in the block
    unspaced: Callable[[], Mask]  # for the rows from 1: the corpus says that no space follows
    form: pa.DictionaryArray
    lemma: Ints  # index into `words`
    words: pa.StringArray  # lower-case, not yet escaped
    tag: np.ndarray
    head: Ints
    relation: np.ndarray

    def __len__(self) -> int:
        return len(self.head)

    def rows(self, *relations: Relation) -> Ints:
        """The tokens that have one of these relations, in order."""
        found = self.relation == int(relations[0])
        for relation in relations[1:]:
            found |= self.relation == int(relation)
        return true_rows(found)

    def has_relation(self, rows: Ints, *relations: Relation) -> Mask:
        wanted = np.zeros(len(Relation), bool)
        wanted[list(relations)] = True
        return wanted.take(self.relation.take(rows))

    def has_tag(self, rows: Ints, tags: Tag) -> Mask:
        """Whether each token has any of the tags."""
        return self.tag.take(rows) & int(tags) != 0

    def has_lemma(self, rows: Ints, lemmas: Collection[str]) -> Mask:
        return self._among(lemmas).take(self.lemma.take(rows))

    def rows_with_lemma(self, lemmas: Collection[str]) -> Ints:
        return true_rows(self._among(lemmas).take(self.lemma))

    def _among(self, lemmas: Collection[str]) -> Mask:
        listed = np.zeros(len(self.words), bool)
        listed[[self._codes[lemma] for lemma in lemmas if lemma in self._codes]] = True
        return listed

    @cached_property
    def _codes(self) -> dict[str, int]:
        return dict(zip(self.words.to_numpy(zero_copy_only=False).tolist(), itertools.count()))

    def forms(self, rows: Ints) -> pa.StringArray:
        return pc.utf8_lower(self.form.dictionary.take(codes_of(self.form).take(rows)))

    def has_form(self, rows: Ints, forms: Collection[str]) -> Mask:
        return np.asarray(pc.is_in(self.forms(rows), pa.array(forms)))

    def last_child(self, rows: Ints) -> Ints:
        """For every token, the last of `rows` that it heads, or 0."""
        return last_below(self.head, rows)

    def first_child(self, rows: Ints) -> Ints:
        """For every token, the first of `rows` that it heads, or 0."""
        return first_below(self.head, rows)

    def child(self, *relations: Relation) -> Ints:
        """For every token, its first dependent with one of these relations, or 0."""
        return self.first_child(self.rows(*relations))

    def punctuation(self, marks: Collection[str]) -> Ints:
        found = self.rows_with_lemma(marks)
        return found[self.has_tag(found, Tag.PUNCTUATION)]

    @cached_property
    def _quotes(self) -> Ints:
        return self.punctuation(_QUOTATION_MARKS)

    def across_quotes(self, rows: Ints, others: Ints) -> Mask:
        """Whether one token of each pair is inside a quotation that the other is outside."""
        return count_between(self._quotes, rows, others) % 2 == 1


def count_between(marks: Ints, rows: Ints, others: Ints) -> Ints:
    """How many of `marks`, which are in order, lie between each pair of tokens."""
    return np.abs(np.searchsorted(marks, rows) - np.searchsorted(marks, others))
