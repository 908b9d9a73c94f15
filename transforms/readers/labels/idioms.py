"""Phrases that schemes, and even one scheme's annotators, analyse in several ways: one way each."""

import numpy as np

from verbclasses.core.arrays import Ints
from verbclasses.transforms.readers.token_table import Relation, TokenTable
from verbclasses.transforms.words import english

_OPENERS = [*english.COMPLEX_PREPOSITIONS, *english.PARTICLES, *english.ADVERBIAL_PP_HEADS]


def settle_idioms(tokens: TokenTable) -> None:
    rows = tokens.rows_with_lemma([*_OPENERS, "'s", "'"])
    # "went to Ann's"
    possessives = rows[
        tokens.has_lemma(rows, ["'s", "'"]) & tokens.has_relation(rows, Relation.CASE)
    ]
    tokens.relation[possessives] = Relation.OTHER
    _join_prepositions(tokens, rows[rows + 1 < len(tokens)])
    _find_adverbial_pps(tokens, rows[tokens.has_relation(rows, Relation.OBLIQUE)])

    # "came out", "grew up"
    adverbs = rows[tokens.has_relation(rows, Relation.ADVERB) & (rows > tokens.head[rows])]
    adverbs = adverbs[tokens.has_lemma(adverbs, english.PARTICLES)]
    tokens.relation[adverbs] = Relation.PARTICLE


def _join_prepositions(tokens: TokenTable, rows: Ints) -> None:
    """ "instead of", "due to"."""
    head, relation = tokens.head, tokens.relation
    rows = rows[tokens.has_lemma(rows, english.COMPLEX_PREPOSITIONS)]
    firsts = np.concatenate(
        [
            rows[tokens.has_lemma(rows, [first]) & tokens.has_lemma(rows + 1, [second])]
            for first, second in english.COMPLEX_PREPOSITIONS.items()
        ]
    )
    # "is due to rain" has an adjective.
    firsts = firsts[
        tokens.has_relation(
            firsts, Relation.ADVERB, Relation.OBLIQUE, Relation.MODIFIER, Relation.OTHER
        )
    ]
    firsts = firsts[tokens.has_relation(firsts + 1, Relation.CASE)]
    nouns = head[firsts + 1]
    below = head[nouns] == firsts
    head[nouns[below]] = head[firsts[below]]
    joined = below | (head[firsts] == firsts + 1) | (head[firsts] == nouns)
    head[firsts[joined]], relation[firsts[joined]] = nouns[joined], Relation.CASE


def _find_adverbial_pps(tokens: TokenTable, nouns: Ints) -> None:
    """ "at all" and "of course" are adverbs, and "in order to" opens a clause."""
    # But not "looked at all of them".
    modified = tokens.child(Relation.OBLIQUE, Relation.RELATIVE_CLAUSE)[nouns] > 0
    nouns = nouns[~modified | tokens.has_lemma(nouns, ["order"])]
    for noun, preposition in english.ADVERBIAL_PP_HEADS.items():
        found = nouns[tokens.has_lemma(nouns, [noun]) & tokens.has_lemma(nouns - 1, [preposition])]
        found = found[tokens.head[found - 1] == found]
        if noun == "order":
            clauses = tokens.child(Relation.NOUN_CLAUSE, Relation.RELATIVE_CLAUSE)[found]
            found, clauses = found[clauses > 0], clauses[clauses > 0]
            tokens.head[clauses] = tokens.head[found]
            tokens.relation[clauses] = Relation.ADVERBIAL_CLAUSE
        tokens.relation[found] = Relation.OTHER if noun == "order" else Relation.ADVERB
