"""The slots of each main verb: passives undone, and prepositions and clauses named."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import notation
from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.columns import coded, codes_of, join_runs, map_words
from verbclasses.core.reading import Reading
from verbclasses.transforms.frames.adjuncts import likely_arguments
from verbclasses.transforms.frames.arguments import Arguments
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.frames.complements import Complements
from verbclasses.transforms.readers.token_table import Relation, Tag
from verbclasses.transforms.words import english

_LABELS = [label for label in notation.SLOT_ORDER if label != "pp"]
_CODE = {label: code for code, label in enumerate(_LABELS)}

# Some slots of one kind: each one's main verb (by its index), its label's code and its head's row.
_Slots = tuple[Ints, Ints | int, Ints]


@dataclass(frozen=True)
class Slots:
    """One entry a slot, in no order."""

    verb: Ints  # index into the main verbs
    label: pa.DictionaryArray
    head: Ints  # row of the token table, or 0
    is_nominal: Mask


def find_slots(clauses: Clauses, complements: Complements, coding: Reading) -> Slots:
    nominal, prepositions = _nominal_slots(clauses, complements, coding)
    slots = nominal + _other_slots(clauses, complements, coding)
    labels = np.concatenate([np.broadcast_to(label, len(owner)) for owner, label, _ in slots])
    return Slots(
        np.concatenate([owner for owner, _, _ in slots]),
        coded(labels, _LABELS + prepositions),
        np.concatenate([head for _, _, head in slots]),
        np.arange(len(labels)) < sum(len(owner) for owner, _, _ in nominal),
    )


def _nominal_slots(
    clauses: Clauses, complements: Complements, coding: Reading
) -> tuple[list[_Slots], list[str]]:
    """Subjects, objects and PPs, and the PP labels that follow `_LABELS`."""
    tokens, verbs = clauses.tokens, clauses.verbs
    arguments = Arguments(clauses)
    referent = arguments.referent
    passive = clauses.passive[verbs] & (coding.passives == "undo")
    surface = arguments.subject[verbs]
    agent = np.where(passive, tokens.child(Relation.AGENT)[verbs], 0)
    agent[tokens.has_tag(agent, Tag.VERBAL)] = 0  # "was hurt by falling" has a PP
    direct, indirect = arguments.object[verbs], arguments.indirect_object[verbs]

    # "He was laughed at": the surface subject belongs to the preposition.
    stranded = np.where(passive & (direct == 0), arguments.stranded[verbs], 0)
    stranded[(referent[stranded] > 0) | (stranded == agent)] = 0
    referent[stranded[stranded > 0]] = referent[surface[stranded > 0]]
    # "It is said that ...": nothing is said but the clause.
    finite = [notation.CLAUSE_LABELS.index(label) for label in ("that", "sent")]
    impersonal = (complements.clause > 0) & np.isin(complements.kind, finite)
    impersonal &= tokens.has_lemma(surface, ["it", ""])
    demoted = passive & (stranded == 0) & ~impersonal

    # A frame has two objects at most, taken in this order.
    noun_predicate = tokens.has_tag(complements.predicate, Tag.NOMINAL)
    candidates = np.array([indirect, surface, direct, complements.predicate])
    present = np.array([indirect > 0, demoted, direct > 0, noun_predicate])
    for third in 2, 3:
        present[third] &= present[:third].sum(axis=0, dtype=np.int8) < 2
    rank, objects = np.divmod(np.flatnonzero(present), len(verbs))

    owner = np.searchsorted(verbs, arguments.oblique_verbs)
    is_pp = arguments.obliques != agent[owner]
    owner, obliques = owner[is_pp], arguments.obliques[is_pp]
    prepositions = _prepositions(clauses, obliques)
    if coding.pps == "arguments":
        kept = likely_arguments(tokens, verbs[owner], obliques, prepositions)
        kept |= tokens.has_relation(obliques, Relation.AGENT) & clauses.passive[verbs[owner]]
        owner, obliques, prepositions = owner[kept], obliques[kept], prepositions.filter(kept)
    prepositions = map_words(prepositions, lambda words: notation.pp_label(notation.escape(words)))
    nouns = referent[obliques]
    nouns[~tokens.has_tag(nouns, Tag.NOMINAL) | (clauses.copula[obliques] > 0)] = 0
    slots: list[_Slots] = [
        (np.arange(len(verbs)), _CODE["subj"], referent[np.where(passive, agent, surface)]),
        (objects, _CODE["obj"], referent[candidates[rank, objects]]),
        (owner, len(_LABELS) + codes_of(prepositions), nouns),
    ]
    return slots, prepositions.dictionary.to_pylist()


def _prepositions(clauses: Clauses, obliques: Ints) -> pa.DictionaryArray:
    """Each PP's preposition, its words joined by underscores."""
    tokens = clauses.tokens
    pp = np.full(len(tokens), -1, np.int32)
    pp[obliques] = np.arange(len(obliques))
    is_word = np.zeros(len(tokens), bool)
    is_word[obliques[clauses.case[obliques] == 0]] = True
    for relation, heads in (Relation.CASE, pp >= 0), (Relation.FIXED, is_word):
        rows = tokens.rows(relation)
        rows = rows[heads[tokens.head[rows]]]
        pp[rows], is_word[rows] = pp[tokens.head[rows]], True
    rows = np.flatnonzero(is_word)
    rows = rows[np.argsort(pp[rows], kind="stable")]
    # "according", not "accord".
    verbal = tokens.has_tag(rows, Tag.VERB)
    lemmas = tokens.words.take(tokens.lemma[rows])
    words = pc.replace_with_mask(lemmas, verbal, tokens.forms(rows[verbal]))
    return join_runs(pp[rows], len(obliques), words, "_").dictionary_encode()


def _other_slots(clauses: Clauses, complements: Complements, coding: Reading) -> list[_Slots]:
    tokens, verbs = clauses.tokens, clauses.verbs
    adverbs = tokens.rows(Relation.ADVERB)
    adverbs = adverbs[~tokens.has_lemma(adverbs, english.NEGATIONS + english.WH_ADVERBS)]
    is_adjective = tokens.has_tag(
        complements.predicate, Tag.ADJECTIVE | Tag.ADVERB | Tag.PARTICIPLE
    )
    heads = {
        "part": clauses.particle[verbs] * (coding.particles == "slot"),
        "ap": np.where(is_adjective, complements.predicate, 0),
        "adv": tokens.first_child(adverbs)[verbs],
    }
    slots: list[_Slots] = [
        (np.flatnonzero(head), _CODE[label], head[head > 0]) for label, head in heads.items()
    ]
    having = np.flatnonzero(complements.clause)
    kinds = _CODE[notation.CLAUSE_LABELS[0]] + complements.kind[having]
    return [*slots, (having, kinds, complements.clause[having])]
