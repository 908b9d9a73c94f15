"""What kind of clause each token heads: finite or not, passive or not, and how it opens.

Each attribute has one entry for every row of the token table, with 0 for "none".
"""

import numpy as np
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask, renumber
from verbclasses.transforms.readers.links import follow
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable
from verbclasses.transforms.words import english

_NO_CLAUSE = (
    Relation.CASE,
    Relation.FIXED,
    Relation.MARK,
    Relation.AUXILIARY,
    Relation.PASSIVE_AUXILIARY,
    Relation.COPULA,
    Relation.MODIFIER,
    Relation.NAME_PART,
)
_SELF_CONTAINED = (
    Relation.ROOT,
    Relation.CLAUSAL_SUBJECT,
    Relation.CLOSED_COMPLEMENT,
    Relation.ADVERBIAL_CLAUSE,
    Relation.NOUN_CLAUSE,
    Relation.RELATIVE_CLAUSE,
    Relation.PARATAXIS,
)
_WH_DEPTH = 5  # "of how many books" is three deep


class Clauses:
    def __init__(self, tokens: TokenTable) -> None:
        self.tokens = tokens
        self.own_subject = tokens.child(Relation.SUBJECT, Relation.PASSIVE_SUBJECT)
        self.own_object = tokens.child(Relation.OBJECT)
        self.copula = tokens.child(Relation.COPULA)
        self.mark = tokens.child(Relation.MARK)
        self.particle = tokens.child(Relation.PARTICLE)
        self.case = tokens.child(Relation.CASE)
        auxiliaries = tokens.rows(Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY, Relation.COPULA)
        self.auxiliary = tokens.first_child(auxiliaries)

        # Schemes either chain conjuncts or hang them all from the first.
        conjuncts = tokens.rows(Relation.CONJUNCT)
        self.first_conjunct = np.arange(len(tokens), dtype=np.int32)
        self.first_conjunct[conjuncts] = tokens.head[conjuncts]
        follow(self.first_conjunct, conjuncts)

        self.verbs = self._main_verbs()
        self.is_main = np.zeros(len(tokens), bool)
        self.is_main[self.verbs] = True
        self.passive = self._passives(tokens.last_child(auxiliaries))
        self.opener = self._openers()

    def tense_bearer(self, rows: Ints) -> Ints:
        """The first word of each clause's verb group, which a bare conjunct shares."""
        bare = (self.auxiliary[rows] == 0) & ~self.tokens.has_tag(rows, Tag.FINITE)
        auxiliary = self.auxiliary[np.where(bare, self.first_conjunct[rows], rows)]
        return np.where(auxiliary, auxiliary, rows)

    def is_finite(self, rows: Ints) -> Mask:
        return self.tokens.has_tag(self.tense_bearer(rows), Tag.FINITE)

    def is_clause(self, rows: Ints) -> Mask:
        return self.tokens.has_tag(rows, Tag.VERBAL) | (self.copula[rows] > 0)

    def _main_verbs(self) -> Ints:
        tokens = self.tokens
        rows = np.flatnonzero(tokens.tag & int(Tag.VERBAL) != 0)
        # Taggers call "have" an auxiliary even in "I have a dog".
        lexical = tokens.has_tag(rows, Tag.VERB) | (
            (self.own_object[rows] > 0) & tokens.has_lemma(rows, ["have", "do", "get"])
        )
        used, lemma = renumber(tokens.lemma[rows], len(tokens.words))
        is_word = np.asarray(pc.match_substring_regex(tokens.words.take(used), r"\pL"))
        return rows[
            lexical
            & is_word[lemma]
            & ~tokens.has_lemma(rows, english.NEVER_MAIN_VERBS)
            & ~tokens.has_relation(rows, *_NO_CLAUSE)
            # "the broken and battered window"
            & (
                ~tokens.has_relation(self.first_conjunct[rows], Relation.MODIFIER)
                | self.is_finite(rows)
            )
        ]

    def _passives(self, last_auxiliary: Ints) -> Mask:
        tokens, verbs = self.tokens, self.verbs
        verbs = verbs[tokens.has_tag(verbs, Tag.PARTICIPLE | Tag.PAST | Tag.BASE)]
        verbs = verbs[~tokens.has_lemma(verbs, english.BE_PERFECT_VERBS)]
        participle = tokens.has_tag(verbs, Tag.PARTICIPLE)
        has_agent = tokens.child(Relation.AGENT)[verbs] > 0
        labelled = tokens.child(Relation.PASSIVE_AUXILIARY, Relation.PASSIVE_SUBJECT)[verbs] > 0
        after_be = participle & tokens.has_lemma(last_auxiliary[verbs], ["be", "get"])

        # Half of all passives are bare participles. One with a subject or an object of its
        # own is more often a mistagged past tense.
        bare = participle & (self.auxiliary[verbs] == 0)
        modifies_noun = tokens.has_relation(verbs, Relation.NOUN_CLAUSE)
        reduced = (
            bare & (self.own_subject[verbs] == 0) & ((self.own_object[verbs] == 0) | modifies_noun)
        )
        conjoined = tokens.has_relation(verbs, Relation.CONJUNCT)
        passive = np.zeros(len(tokens), bool)
        passive[verbs] = labelled | after_be | (bare & has_agent) | (reduced & ~conjoined)

        # "was caught and beaten", "was ill and forgotten"; but "has eaten and drunk".
        later = verbs[bare & conjoined & (self.own_subject[verbs] == 0)]
        first = self.first_conjunct[later]
        passive[later] |= passive[first] | (~self.is_main[first] & (self.own_object[later] == 0))
        return passive

    def _openers(self) -> Ints:
        """The wh-word or relative pronoun that opens each clause."""
        tokens = self.tokens
        words = tokens.rows_with_lemma([*english.WH_WORDS, "that"])
        # "that" opens a clause only as an argument; as a determiner or a mark it does not.
        words = words[
            ~tokens.has_lemma(words, ["that"])
            | ~tokens.has_relation(words, Relation.OTHER, Relation.MARK)
        ]
        clause = words
        for _ in range(_WH_DEPTH):
            above = tokens.head[clause]
            # In "what he wanted to do" the word belongs to "do" but opens the higher clause.
            arrived = np.where(
                tokens.has_relation(clause, Relation.OPEN_COMPLEMENT),
                (words > above) & self.is_clause(clause),
                tokens.has_relation(clause, *_SELF_CONTAINED) | self.is_clause(clause),
            )
            clause = np.where(arrived, clause, above)
        opens = words <= clause
        opener = np.zeros(len(tokens), np.int32)
        opener[clause[opens][::-1]] = words[opens][::-1]
        return opener
