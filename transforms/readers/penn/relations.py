"""The relation of each phrase to its parent's head, as far as the tree's shape tells it.

The labels are spaCy's, and a few more for what `scheme.py` decides once it has lemmas.
"""

import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.columns import coded
from verbclasses.transforms.readers.penn.categories import Category, Function
from verbclasses.transforms.readers.penn.heads import Phrases, categories

# Parents, children, and the child's relation before the head and after it. The first row wins.
_ANY = " ".join(Category.__members__)
_CLAUSES = "S INVERTED"
_NOMINALS = "NP NOMINAL WHNP"
_RELATIONS = [
    (f"{_CLAUSES} VP", "VERB MODAL TO", "aux", "conj"),
    (f"{_CLAUSES} VP", "VP", "conj", "conj"),
    (_CLAUSES, _CLAUSES, "clause", "clause"),
    (_CLAUSES, "SBAR", "advcl", "advcl"),
    (_CLAUSES, "NP", "npadvmod", "npadvmod"),
    ("VP", "NP", "npadvmod", "noun"),
    ("VP", "ADJP ADJECTIVE", "dep", "acomp"),
    ("VP", "PRT PARTICLE", "prt", "prt"),
    ("VP ADJP", _CLAUSES, "advcl", "clause"),
    ("VP ADJP", "SBAR", "advcl", "sbar"),
    ("VP", "OTHER", "dep", "intj"),
    ("SBAR", "PREPOSITION DETERMINER TO", "mark", "dep"),
    ("SBAR", "WHNP NP", "gap", "dep"),
    ("SBAR", f"SBAR {_CLAUSES}", "advcl", "conj"),
    ("PP", "NP NOMINAL WHNP NOUN PRONOUN", "dep", "pobj"),
    ("PP", f"{_CLAUSES} SBAR ADJP ADVP ADJECTIVE ADVERB PREPOSITION TO", "dep", "pcomp"),
    (_NOMINALS, "SBAR", "dep", "relative"),
    (_NOMINALS, f"VP {_CLAUSES}", "amod", "acl"),
    (_NOMINALS, "NOUN NOMINAL ADJECTIVE ADJP VERB", "compound", "dep"),
    ("ADJP", "ADJECTIVE VERB ADJP", "amod", "conj"),
    ("UCP", "VP S ADJP", "dep", "conj"),
    ("ADVP", "SBAR S", "advcl", "advcl"),
    (_ANY, "PP", "prep", "prep"),
    (_ANY, "ADVP WHADVP ADVERB", "advmod", "advmod"),
    (_ANY, "PRN", "parataxis", "parataxis"),
]
_SPECIAL = ["dep", "nsubj", "csubj", "dobj", "attr", "xcomp"]
LABELS = list(dict.fromkeys(_SPECIAL + [label for row in _RELATIONS for label in row[2:]]))


def _table() -> Ints:
    table = np.zeros((len(Category), len(Category), 2), np.int32)
    for parents, children, *labels in reversed(_RELATIONS):
        table[np.ix_(categories(parents), categories(children))] = list(map(LABELS.index, labels))
    return table


_TABLE = _table()


def label_phrases(phrases: Phrases, tree: Ints) -> pa.DictionaryArray:
    parent, node, is_a = phrases.parent, phrases.node, phrases.is_a
    head = phrases.head_child.take(parent)
    # Unlike conjuncts, and clauses with no verb, stand as their heads do.
    category = phrases.category.copy()
    veiled = is_a("UCP") | (is_a("S") & is_a("PP ADVP").take(phrases.head_child))
    category[veiled] = category.take(phrases.head_child[veiled])
    label = _TABLE[phrases.category.take(parent), category, (node > head).astype(np.intp)]

    def has(*labels: str) -> Mask:
        return np.array([name in labels for name in LABELS]).take(label)

    def mark(rows: Mask | Ints, name: str) -> None:
        label[rows] = LABELS.index(name)

    def serves(function: Function) -> Mask:
        return phrases.function & int(function) != 0

    coordinated = phrases.first_child(is_a("CONJUNCTION") & (node > head)).take(parent) > 0
    joined = has("clause") & is_a(_CLAUSES).take(head) & is_a(_CLAUSES).take(parent)
    mark(joined, "parataxis")
    mark(joined & coordinated, "conj")
    mark(has("prep") & is_a("PP").take(head) & is_a("PP").take(parent) & coordinated, "conj")
    # The node before a phrase is the word before it.
    mark(has("noun") & is_a("COMMA CONJUNCTION").take(node - 1), "dep")
    # A verb phrase may have a whole clause as its conjunct.
    mark(has("clause") & is_a("VP").take(head) & is_a("VP").take(parent) & coordinated, "conj")
    subjects = _subjects(phrases, head)
    mark(subjects, "csubj")
    mark(subjects[is_a("NP UCP").take(subjects)], "nsubj")

    # Function tags settle what would otherwise be guessed from the words.
    mark(has("noun") & serves(Function.ADVERBIAL), "npadvmod")
    mark(has("noun") & serves(Function.PREDICATE), "attr")
    mark(has("noun", "npadvmod") & serves(Function.APART), "dep")
    mark(has("clause", "sbar") & serves(Function.ADVERBIAL), "advcl")
    has_functions = np.bincount(tree, serves(Function.ADVERBIAL | Function.SUBJECT)) > 0
    settled = has_functions.take(tree) & is_a("VP").take(parent)
    mark(settled & has("noun"), "dobj")
    mark(settled & has("clause"), "xcomp")
    return coded(label, LABELS)


def _subjects(phrases: Phrases, head: Ints) -> Ints:
    """A clause's last noun phrase before its head; or else one after an inverted verb."""
    parent, node, is_a = phrases.parent, phrases.node, phrases.is_a
    eligible = is_a(_CLAUSES).take(parent) & (node != head) & ~is_a(_CLAUSES).take(head)
    eligible &= phrases.function & ~np.uint8(Function.SUBJECT) == 0
    nouns = eligible & is_a("NP UCP")
    comma = phrases.last_child(is_a("COMMA") & (node < head)).take(parent)
    choices = [
        phrases.first_child(eligible & (phrases.function != 0)),
        phrases.last_child(nouns & (node < head) & ~is_a("INVERTED").take(parent)),
        phrases.first_child(nouns & is_a("INVERTED").take(parent) & (node > comma)),
        phrases.last_child(eligible & is_a("S SBAR") & (node < head) & (node > comma)),
    ]
    subjects = np.select([choice > 0 for choice in choices], choices)
    return subjects[subjects > 0]
