"""What a tree without function tags or traces leaves open, decided from its words."""

import numpy as np

from verbclasses.core.arrays import Ints, Mask
from verbclasses.transforms.readers.labels import reshaping
from verbclasses.transforms.readers.labels.clearnlp import CLEARNLP
from verbclasses.transforms.readers.labels.scheme import Labelled, Scheme
from verbclasses.transforms.readers.penn import cues
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable, count_between
from verbclasses.transforms.words import english

_UNDECIDED = {
    Relation.OBJECT: "noun",  # in a verb phrase
    Relation.CLOSED_COMPLEMENT: "clause sbar",
    Relation.RELATIVE_CLAUSE: "relative",  # or a noun's complement
    Relation.OTHER: "gap",  # a fronted wh-phrase
}
_LONGEST_GAP = 3  # clauses


def _reshape(tokens: TokenTable, labelled: Labelled) -> None:
    reshaping.mark_infinitives(tokens)
    _drop_false_subjects(tokens)
    # "Attached is the list"
    later = tokens.rows(Relation.CONJUNCT)
    later = later[
        tokens.has_lemma(later, ["be"]) & tokens.has_tag(tokens.head[later], Tag.PARTICIPLE)
    ]
    inverted = tokens.child(Relation.SUBJECT)[tokens.head[later]] > later
    tokens.relation[later[inverted]] = Relation.AUXILIARY
    _sort_nouns(tokens, labelled("noun"))
    finite = _finite(tokens)
    _sort_clauses(tokens, labelled("clause"), labelled("xcomp"), finite)
    _sort_subordinate_clauses(tokens, labelled("sbar"))
    gaps = labelled("gap")
    _sort_relatives(tokens, labelled("relative"), gaps, finite)
    stranded = _fill_gaps(tokens, gaps, labelled("pobj", "pcomp"), finite)
    _free_small_clauses(tokens)
    reshaping.demote_prepositions(tokens, np.union1d(labelled("pobj", "pcomp"), stranded))
    reshaping.find_agents(tokens)
    reshaping.mend_inverted_subjects(tokens, _drop_there(tokens))
    reshaping.raise_subjects(tokens)
    reshaping.free_run_on_clauses(tokens)
    _find_indirect_objects(tokens)


def _finite(tokens: TokenTable) -> Mask:
    auxiliary = tokens.child(Relation.AUXILIARY)
    return tokens.has_tag(np.where(auxiliary, auxiliary, np.arange(len(tokens))), Tag.FINITE)


def _drop_false_subjects(tokens: TokenTable) -> None:
    """ "John, close the door"."""
    subjects = tokens.rows(Relation.SUBJECT)
    verbs = tokens.head[subjects]
    bare = tokens.has_tag(verbs, Tag.BASE) & (tokens.child(Relation.AUXILIARY)[verbs] == 0)
    apart = count_between(tokens.punctuation([",", ":", "-"]), subjects, verbs) > 0
    tokens.relation[subjects[bare & apart & (tokens.head[verbs] == 0)]] = Relation.OTHER


def _drop_there(tokens: TokenTable) -> Ints:
    subjects = tokens.rows(Relation.SUBJECT)
    theres = subjects[tokens.has_lemma(subjects, ["there"])]
    tokens.relation[theres] = Relation.OTHER
    return theres


def _sort_nouns(tokens: TokenTable, nouns: Ints) -> None:
    """ "left last week", but "spent a week" and "had a good time"."""
    verbs = tokens.head[nouns]
    timely = tokens.has_lemma(nouns, [*english.TIME_NOUNS, *cues.MEASURE_NOUNS])
    is_first = tokens.first_child(nouns)[verbs] == nouns
    pp = tokens.child(Relation.OBLIQUE)[verbs]
    is_first &= ((pp < verbs) | (pp > nouns)) & ~tokens.has_tag(nouns, Tag.NAME)
    is_object = is_first & tokens.has_lemma(verbs, english.transitive_verbs())
    is_object |= tokens.has_lemma(verbs, cues.VERBS_OF_SPENDING_TIME)
    is_object &= ~tokens.has_lemma(nouns, cues.DEICTIC_TIMES)
    tokens.relation[nouns[timely & ~is_object]] = Relation.ADVERB
    objects = tokens.rows(Relation.OBJECT)
    tokens.relation[objects[tokens.has_lemma(tokens.head[objects], ["be"])]] = (
        Relation.OPEN_COMPLEMENT
    )


def _sort_clauses(tokens: TokenTable, guessed: Ints, settled: Ints, finite: Mask) -> None:
    """Clauses with no complementiser: "tried to leave", but "came to help"."""
    subject = tokens.child(Relation.SUBJECT)
    clauses = np.union1d(guessed, settled)
    verbs = tokens.head[clauses]
    has_subject = finite[clauses] | (subject[clauses] > 0)
    is_quoted = tokens.across_quotes(clauses, verbs)
    is_closed = has_subject | is_quoted | tokens.has_lemma(verbs, ["be"])
    tokens.relation[clauses] = np.where(
        is_closed, Relation.CLOSED_COMPLEMENT, Relation.OPEN_COMPLEMENT
    )

    start = tokens.child(Relation.MARK, Relation.AUXILIARY, Relation.SUBJECT)[clauses]
    start = np.where(start, start, clauses)
    apart = count_between(tokens.punctuation([",", ";", "-", "--"]), verbs, start) > 0
    has_object = tokens.child(Relation.OBJECT)[verbs] > 0
    is_purpose = tokens.has_lemma(verbs, cues.PURPOSE_VERBS) & tokens.has_lemma(start, ["to"])
    selects = tokens.has_lemma(verbs, cues.OBJECT_CONTROL_VERBS)
    selects |= ~has_object & (start <= verbs + 2) & ~is_purpose
    is_loose = apart | (clauses < verbs)
    is_adjunct = ~is_quoted & ~finite[clauses] & (is_loose | (~has_subject & ~selects))
    is_adjunct &= tokens.has_tag(clauses, Tag.VERBAL) | is_loose
    tokens.relation[np.intersect1d(clauses[is_adjunct], guessed, True)] = Relation.ADVERBIAL_CLAUSE


def _sort_subordinate_clauses(tokens: TokenTable, clauses: Ints) -> None:
    """ "asked if it hurt", but "left if it hurt" and "left because it hurt"."""
    verbs = tokens.head[clauses]
    adverbs = tokens.rows_with_lemma(english.WH_ADVERBS)
    adverbs = adverbs[adverbs < tokens.head[adverbs]]
    mark, adverb = tokens.child(Relation.MARK)[clauses], tokens.first_child(adverbs)[clauses]
    asks = tokens.has_lemma(verbs, cues.QUESTION_VERBS)
    opener = np.where(mark, mark, adverb)
    is_complement = tokens.has_lemma(opener, ["", "that", "to", "whether", "how", "why"])
    is_complement |= asks & tokens.has_lemma(opener, ["if", "when", "where"])
    # "..., which surprised us"
    which = tokens.first_child(tokens.rows_with_lemma(["which"]))[clauses]
    is_complement &= (which == 0) | (asks & ~tokens.has_lemma(which - 1, [",", "("]))
    tokens.relation[clauses[~is_complement]] = Relation.ADVERBIAL_CLAUSE


def _sort_relatives(tokens: TokenTable, clauses: Ints, gaps: Ints, finite: Mask) -> None:
    """ "the book that I read", but "the fact that I read" and "a book to read"."""
    has_pronoun = tokens.first_child(gaps)[clauses] > 0
    has_mark = tokens.child(Relation.MARK)[clauses] > 0
    tokens.relation[clauses[~has_pronoun & (has_mark | ~finite[clauses])]] = Relation.NOUN_CLAUSE


def _fill_gaps(tokens: TokenTable, gaps: Ints, complements: Ints, finite: Mask) -> Ints:
    """A wh-phrase takes the first place that is free. Gives those that went to a preposition."""
    subject = tokens.child(Relation.SUBJECT, Relation.CLAUSAL_SUBJECT)
    verbs = tokens.head[gaps]
    is_subject = (subject[verbs] == 0) & finite[verbs]
    tokens.relation[gaps[is_subject]] = Relation.SUBJECT
    gaps, verbs = gaps[~is_subject], verbs[~is_subject]

    obliques = tokens.rows(Relation.OBLIQUE)
    is_bare = tokens.first_child(np.union1d(complements, obliques))[obliques] == 0
    stranded = tokens.first_child(obliques[is_bare])
    complement = tokens.child(Relation.OPEN_COMPLEMENT, Relation.CLOSED_COMPLEMENT)
    for _ in range(_LONGEST_GAP):
        lower = complement[verbs]
        descends = (lower > verbs) & tokens.has_tag(lower, Tag.VERBAL) & (stranded[verbs] == 0)
        verbs = np.where(descends, lower, verbs)
    preposition = stranded[verbs]
    tokens.head[gaps] = np.where(preposition, preposition, verbs)
    is_subject = (subject[verbs] == 0) & finite[verbs] & (preposition == 0)
    is_object = ~is_subject & (preposition == 0) & ~tokens.has_lemma(verbs, ["be"])
    is_object &= (tokens.child(Relation.OBJECT)[verbs] == 0) | tokens.has_lemma(
        verbs, cues.DITRANSITIVE_VERBS
    )
    tokens.relation[gaps[is_subject]] = Relation.SUBJECT
    tokens.relation[gaps[is_object]] = Relation.OBJECT
    return gaps[preposition > 0]


def _free_small_clauses(tokens: TokenTable) -> None:
    """ "kept it in mind" is a clause of an NP and a PP, both of which are the verb's."""
    subjects = tokens.rows(Relation.SUBJECT)
    above = tokens.head[subjects]
    small = tokens.has_relation(above, Relation.OBLIQUE, Relation.ADVERB)
    small &= ~tokens.has_tag(above, Tag.VERBAL)
    tokens.head[subjects[small]] = tokens.head[above[small]]
    tokens.relation[subjects[small]] = Relation.OBJECT


def _find_indirect_objects(tokens: TokenTable) -> None:
    """Of two objects, the first one after the verb."""
    objects = tokens.rows(Relation.OBJECT)
    verbs = tokens.head[objects]
    two = tokens.first_child(objects)[verbs] != tokens.last_child(objects)[verbs]
    first = tokens.first_child(objects[objects > verbs])[verbs] == objects
    tokens.relation[objects[two & first]] = Relation.INDIRECT_OBJECT


PENN = Scheme.of("penn", _UNDECIDED, _reshape).extending(CLEARNLP)
