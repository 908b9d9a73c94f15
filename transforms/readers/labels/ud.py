"""Universal Dependencies, versions 1 and 2. No label means one thing in v1 and another in v2."""

import numpy as np

from verbclasses.core.arrays import Ints
from verbclasses.transforms.readers.labels import reshaping
from verbclasses.transforms.readers.labels.scheme import Labelled, Scheme
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable
from verbclasses.transforms.words.english import PREPOSITIONS_OF_CLAUSES, SUBORDINATORS

_LABELS = {
    Relation.ROOT: "root",
    Relation.SUBJECT: "nsubj",
    Relation.PASSIVE_SUBJECT: "nsubj:pass nsubjpass",
    Relation.CLAUSAL_SUBJECT: "csubj csubj:pass csubjpass",
    Relation.OBJECT: "obj dobj",
    Relation.INDIRECT_OBJECT: "iobj",
    Relation.OBLIQUE: "obl nmod",
    Relation.AGENT: "obl:agent nmod:agent",
    Relation.ADVERB: "advmod",
    Relation.PARTICLE: "compound:prt",
    Relation.CONJUNCT: "conj",
    Relation.CASE: "case",
    Relation.FIXED: "fixed mwe",
    Relation.MARK: "mark",
    Relation.AUXILIARY: "aux",
    Relation.PASSIVE_AUXILIARY: "aux:pass auxpass",
    Relation.COPULA: "cop",
    Relation.MODIFIER: "amod compound goeswith reparandum",
    Relation.NAME_PART: "flat name",
    Relation.CLOSED_COMPLEMENT: "ccomp",
    Relation.OPEN_COMPLEMENT: "xcomp",
    Relation.ADVERBIAL_CLAUSE: "advcl",
    Relation.NOUN_CLAUSE: "acl",
    Relation.RELATIVE_CLAUSE: "acl:relcl",
    Relation.PARATAXIS: "parataxis",
    Relation.OTHER: "appos cc clf dep det discourse dislocated expl foreign list neg nmod:poss "
    "nsubj:outer csubj:outer nummod orphan punct remnant vocative",
}


def _reshape(tokens: TokenTable, labelled: Labelled) -> None:
    _make_gerunds_oblique(tokens)
    case = tokens.child(Relation.CASE)
    obliques = tokens.rows(Relation.OBLIQUE)
    # "left yesterday", whichever of obl:tmod, obl:npmod and obl:unmarked the release uses.
    bare = (case[obliques] == 0) & ~tokens.has_tag(obliques, Tag.PREPOSITION)
    tokens.relation[obliques[bare]] = Relation.ADVERB
    reshaping.find_agents(tokens)
    # "kept him there"
    places = tokens.rows(Relation.OPEN_COMPLEMENT)
    places = places[tokens.has_tag(places, Tag.ADVERB)]
    tokens.relation[places[tokens.child(Relation.COPULA)[places] == 0]] = Relation.ADVERB
    _make_it_the_subject(tokens, labelled("expl"))
    # "It was said that ...": the clause is what was said.
    tokens.relation[labelled("csubj:pass", "csubjpass")] = Relation.CLOSED_COMPLEMENT


def _make_gerunds_oblique(tokens: TokenTable) -> None:
    """ "insisted on leaving" is a PP, which UD writes as an adverbial clause with a mark."""
    marks = tokens.rows(Relation.MARK)
    marks = marks[tokens.has_relation(tokens.head[marks], Relation.ADVERBIAL_CLAUSE)]
    clauses = tokens.head[marks]
    auxiliary = tokens.child(Relation.AUXILIARY, Relation.PASSIVE_AUXILIARY, Relation.COPULA)[
        clauses
    ]
    gerund = tokens.has_tag(np.where(auxiliary, auxiliary, clauses), Tag.GERUND)
    prepositional = np.where(
        gerund,
        ~tokens.has_lemma(marks, SUBORDINATORS),
        tokens.has_lemma(marks, PREPOSITIONS_OF_CLAUSES),
    )
    tokens.relation[marks[prepositional]] = Relation.CASE
    tokens.relation[clauses[prepositional]] = Relation.OBLIQUE


def _make_it_the_subject(tokens: TokenTable, expletives: Ints) -> None:
    """ "It rained" and "it seems that ..." have a subject, and the clause is a complement."""
    its = expletives[tokens.has_lemma(expletives, ["it"])]
    its = its[(its < tokens.head[its]) & (tokens.child(Relation.SUBJECT)[tokens.head[its]] == 0)]
    tokens.relation[its] = Relation.SUBJECT
    clauses = tokens.child(Relation.CLAUSAL_SUBJECT)[tokens.head[its]]
    tokens.relation[clauses[clauses > 0]] = Relation.CLOSED_COMPLEMENT


UD = Scheme.of("ud", _LABELS, _reshape)
