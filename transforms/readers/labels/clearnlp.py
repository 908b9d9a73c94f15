"""The ClearNLP labels that spaCy's English models write, and the Stanford ones they come from."""

from verbclasses.transforms.readers.labels import reshaping
from verbclasses.transforms.readers.labels.scheme import Labelled, Scheme
from verbclasses.transforms.readers.token_table import Relation, Tag, TokenTable, count_between
from verbclasses.transforms.words.english import TIME_NOUNS

_LABELS = {
    Relation.ROOT: "root",
    Relation.SUBJECT: "nsubj",
    Relation.PASSIVE_SUBJECT: "nsubjpass",
    Relation.CLAUSAL_SUBJECT: "csubj",
    Relation.OBJECT: "dobj",
    Relation.INDIRECT_OBJECT: "dative",
    Relation.OBLIQUE: "prep",
    Relation.AGENT: "agent",
    Relation.ADVERB: "advmod npadvmod",
    Relation.PARTICLE: "prt",
    Relation.CONJUNCT: "conj",
    Relation.MARK: "mark",
    Relation.AUXILIARY: "aux",
    Relation.PASSIVE_AUXILIARY: "auxpass",
    Relation.MODIFIER: "amod compound nmod",
    Relation.CLOSED_COMPLEMENT: "ccomp csubjpass",
    Relation.OPEN_COMPLEMENT: "xcomp acomp attr oprd",
    Relation.ADVERBIAL_CLAUSE: "advcl",
    Relation.NOUN_CLAUSE: "acl",
    Relation.RELATIVE_CLAUSE: "relcl",
    Relation.PARATAXIS: "parataxis",
    Relation.OTHER: "appos case cc dep det expl intj meta neg nummod pcomp pobj poss preconj "
    "predet punct quantmod",
}
# Basic Stanford dependencies lack the first of these, and add the second.
_NOT_STANFORD = "acl agent case compound dative intj meta nmod nummod oprd relcl"
_STANFORD = {
    Relation.INDIRECT_OBJECT: "iobj",
    Relation.ADVERB: "tmod",
    Relation.FIXED: "mwe",
    Relation.MARK: "complm",
    Relation.COPULA: "cop",
    Relation.MODIFIER: "nn goeswith",
    Relation.ADVERBIAL_CLAUSE: "purpcl",
    Relation.NOUN_CLAUSE: "infmod partmod vmod",
    Relation.RELATIVE_CLAUSE: "rcmod",
    Relation.OTHER: "abbrev discourse measure num number possessive ref rel",
}


def _reshape(tokens: TokenTable, labelled: Labelled) -> None:
    reshaping.mark_infinitives(tokens)
    datives = tokens.rows(Relation.INDIRECT_OBJECT)
    tokens.relation[datives[tokens.has_lemma(datives, ["to", "for"])]] = Relation.OBLIQUE
    reshaping.demote_prepositions(tokens, labelled("pobj", "pcomp"))

    adverbs = tokens.rows(Relation.ADVERB)
    # "Come, John" addresses John.
    addressed = tokens.has_tag(adverbs, Tag.NAME) & ~tokens.has_lemma(adverbs, TIME_NOUNS)
    tokens.relation[adverbs[addressed]] = Relation.OTHER
    # "painted the door red"
    predicative = tokens.has_tag(adverbs, Tag.ADJECTIVE) & (adverbs > tokens.head[adverbs])
    predicative &= ~tokens.has_lemma(adverbs, ["well", "good", "bad", "right", "hard", "fast"])
    tokens.relation[adverbs[predicative]] = Relation.OPEN_COMPLEMENT

    # '"Yes," he said'
    answers = labelled("intj")
    answers = answers[tokens.across_quotes(answers, tokens.head[answers])]
    tokens.relation[answers] = Relation.CLOSED_COMPLEMENT

    # "the article served up": a verb with no subject that modifies a noun is no past tense.
    modifiers = tokens.rows(Relation.NOUN_CLAUSE)
    mistagged = tokens.has_tag(modifiers, Tag.PAST) & (
        tokens.child(Relation.SUBJECT)[modifiers] == 0
    )
    tokens.tag[modifiers[mistagged]] = Tag.VERB | Tag.PARTICIPLE

    reshaping.mend_inverted_subjects(tokens, labelled("expl"))
    _free_juxtaposed_clauses(tokens)
    reshaping.raise_subjects(tokens)
    reshaping.free_run_on_clauses(tokens)
    # "The aim is to leave" does not say who leaves.
    opened = labelled("xcomp")
    opened = opened[tokens.has_lemma(tokens.head[opened], ["be"])]
    tokens.relation[opened] = Relation.CLOSED_COMPLEMENT


def _free_juxtaposed_clauses(tokens: TokenTable) -> None:
    """In "he came; she left" the first clause is labelled ccomp, but nobody said or thought it."""
    clauses = tokens.rows(Relation.CLOSED_COMPLEMENT)
    fronted = clauses < tokens.head[clauses]
    complement = tokens.first_child(clauses[~fronted])
    complement |= tokens.child(Relation.OBJECT, Relation.OPEN_COMPLEMENT)
    clauses = clauses[fronted]
    clauses = clauses[~tokens.across_quotes(clauses, tokens.head[clauses])]
    verbs = tokens.head[clauses]
    separated = count_between(tokens.punctuation([";", ":", "--", "—"]), clauses, verbs) > 0
    tokens.relation[clauses[separated | (complement[verbs] > 0)]] = Relation.ADVERBIAL_CLAUSE


def _reshape_stanford(tokens: TokenTable, labelled: Labelled) -> None:
    # A participle has one label, whether it modifies a noun or a verb.
    clauses = tokens.rows(Relation.NOUN_CLAUSE)
    adverbial = clauses[tokens.has_tag(tokens.head[clauses], Tag.VERBAL)]
    tokens.relation[adverbial] = Relation.ADVERBIAL_CLAUSE
    _reshape(tokens, labelled)
    reshaping.find_agents(tokens)


CLEARNLP = Scheme.of("spacy", _LABELS, _reshape)
STANFORD = Scheme.of("stanford", _STANFORD, _reshape_stanford).extending(CLEARNLP, _NOT_STANFORD)
