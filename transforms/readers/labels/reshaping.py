"""Edits that several annotation schemes need, to bring their trees into the token table's shape."""

import numpy as np

from verbclasses.core.arrays import Ints
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable
from verbclasses.transforms.words.english import TIME_NOUNS, VERBS_OF_TELLING


def mark_infinitives(tokens: TokenTable) -> None:
    auxiliaries = tokens.rows(Relation.AUXILIARY)
    tokens.relation[auxiliaries[tokens.has_lemma(auxiliaries, ["to", "na"])]] = Relation.MARK


def find_agents(tokens: TokenTable) -> None:
    """For schemes that do not label them, such as UD before 2.14."""
    obliques = tokens.rows(Relation.OBLIQUE)
    by = obliques[tokens.has_lemma(tokens.child(Relation.CASE)[obliques], ["by"])]
    agents = tokens.has_tag(by, Tag.NOMINAL & ~Tag.NUMBER) & ~tokens.has_lemma(by, TIME_NOUNS)
    unclaimed = tokens.child(Relation.AGENT)[tokens.head[by]] == 0
    tokens.relation[by[agents & unclaimed]] = Relation.AGENT


def demote_prepositions(tokens: TokenTable, complements: Ints) -> None:
    """Turns verb -> preposition -> noun into verb -> noun -> preposition."""
    head, relation = tokens.head, tokens.relation
    # The "out" of "out of" is parsed as a preposition, an adverb or a particle.
    outs = tokens.rows_with_lemma(["out"])
    outs = outs[outs + 1 < len(tokens)]
    outs = outs[tokens.has_lemma(outs + 1, ["of"]) & (head[outs + 1] == outs)]
    relation[outs[tokens.has_relation(outs, Relation.ADVERB, Relation.PARTICLE)]] = Relation.OBLIQUE

    def under_preposition(rows: Ints) -> Ints:
        return rows[tokens.has_relation(head[rows], Relation.OBLIQUE, Relation.AGENT)]

    # "out of" and "because of" are one preposition; "from A to B" is two PPs.
    nested = under_preposition(tokens.rows(Relation.OBLIQUE))
    later = under_preposition(complements[tokens.has_tag(complements, Tag.PREPOSITION)])
    later = np.concatenate([nested, later])
    apart = nested[head[nested] != nested - 1]
    relation[later[head[later] == later - 1]] = Relation.FIXED
    head[apart] = head[head[apart]]

    complements = complements[~tokens.has_relation(complements, Relation.FIXED)]
    under_later = complements[tokens.has_relation(head[complements], Relation.FIXED)]
    head[under_later] = head[head[under_later]]
    complements = under_preposition(complements)
    complements = complements[tokens.first_child(complements)[head[complements]] == complements]
    prepositions = head[complements]
    head[complements], relation[complements] = head[prepositions], relation[prepositions]
    head[prepositions], relation[prepositions] = complements, Relation.CASE
    # What is left is stranded, even if tagged as a verb ("including") or an adverb.
    tokens.tag[np.setdiff1d(tokens.rows(Relation.OBLIQUE), complements, True)] = Tag.PREPOSITION


def mend_inverted_subjects(tokens: TokenTable, expletives: Ints) -> None:
    """'"No," said John' and "there came a man": the noun after the verb is its subject."""
    speech = tokens.rows(Relation.CLOSED_COMPLEMENT)
    speech = speech[speech < tokens.head[speech]]
    speech = speech[tokens.across_quotes(speech, tokens.head[speech])]
    verbs = tokens.head[np.concatenate([speech, expletives])]
    subject = tokens.child(Relation.SUBJECT, Relation.PASSIVE_SUBJECT)
    verbs = verbs[(subject[verbs] == 0) & tokens.has_tag(verbs, Tag.FINITE)]
    nouns = tokens.child(Relation.OBJECT, Relation.OPEN_COMPLEMENT)[verbs]
    tokens.relation[nouns[(nouns > verbs) & tokens.has_tag(nouns, Tag.NOMINAL)]] = Relation.SUBJECT


def raise_subjects(tokens: TokenTable) -> None:
    """ "expected him to leave": "him" becomes the object, and the clause borrows it."""
    clauses = tokens.rows(Relation.CLOSED_COMPLEMENT, Relation.OPEN_COMPLEMENT)
    subjects = tokens.child(Relation.SUBJECT, Relation.PASSIVE_SUBJECT)[clauses]
    follows = subjects > tokens.head[clauses]
    clauses, subjects = clauses[follows], subjects[follows]
    verbs = tokens.head[clauses]
    auxiliary = tokens.child(Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY, Relation.COPULA)[
        clauses
    ]
    mark = tokens.child(Relation.MARK)[clauses]
    raised = (
        ~tokens.has_tag(np.where(auxiliary, auxiliary, clauses), Tag.FINITE)
        & ((mark == 0) | (mark > subjects))  # "to", but not "that" or "for"
        & (tokens.child(Relation.OBJECT)[verbs] == 0)
        & ~tokens.across_quotes(subjects, verbs)
    )
    # A nominative shows that a present or past tense was mistagged as non-finite.
    raised &= ~tokens.has_form(subjects, ["i", "he", "she", "we", "they"])
    tokens.head[subjects[raised]] = verbs[raised]
    tokens.relation[subjects[raised]] = Relation.OBJECT
    tokens.relation[clauses[raised]] = Relation.OPEN_COMPLEMENT


def free_run_on_clauses(tokens: TokenTable) -> None:
    """ "I had the soup it was good": a verb with an object seldom has a bare clause as well."""
    clauses = tokens.rows(Relation.CLOSED_COMPLEMENT)
    verbs = tokens.head[clauses]
    objects = tokens.child(Relation.OBJECT)[verbs]
    run_on = (objects > verbs) & (clauses > objects) & ~tokens.has_lemma(objects, ["it"])
    clauses, verbs = clauses[run_on], verbs[run_on]
    run_on = ~tokens.has_lemma(verbs, VERBS_OF_TELLING) & ~tokens.across_quotes(clauses, verbs)
    run_on &= tokens.child(Relation.MARK)[clauses] == 0
    tokens.relation[clauses[run_on]] = Relation.ADVERBIAL_CLAUSE
