"""Each phrase's head. As in UD, the main verb heads its clause, and the first conjunct the rest."""

import numpy as np
import pyarrow.compute as pc

from verbclasses.core.arrays import Ints, Mask
from verbclasses.core.columns import codes_of
from verbclasses.transforms.readers.links import first_below, follow, last_below
from verbclasses.transforms.readers.penn.brackets import Nodes
from verbclasses.transforms.readers.penn.categories import Category, read_label

# The children that may head each kind of phrase, the best first. Of equals the first wins, or the
# last if a star marks them. After these comes any child that is no punctuation.
_HEADS = {
    "S": "VP | S INVERTED | VERB MODAL | *ADJP NP PP UCP | SBAR | ADVP",
    "INVERTED": "VP | VERB | MODAL | INVERTED S | *ADJP NP PP",
    "SBAR": "S INVERTED | SBAR | VP",
    "VP": "VP | VERB | MODAL | ADJECTIVE NOUN | TO",
    "NP NOMINAL WHNP": "*NOUN | NP WHNP | *NOMINAL | PRONOUN | *NUMBER | *ADJECTIVE ADJP VERB"
    " | *DETERMINER",
    "PP": "PREPOSITION TO | VERB PARTICLE | PP",
    "ADJP": "*ADJECTIVE VERB | ADJP | *NOUN",
    "ADVP WHADVP": "*ADVERB | ADVP WHADVP | *PREPOSITION PARTICLE ADJECTIVE",
    "PRN": "S INVERTED",
}
_NEVER = [Category.COMMA, Category.PUNCTUATION, Category.CONJUNCTION, Category.POSSESSIVE]
_BEST = 20


def _tables() -> tuple[Ints, Mask]:
    """For each parent and child: its rank, and whether the last of that rank wins."""
    rank = np.ones((len(Category), len(Category)), np.int64)
    rank[:, _NEVER] = 0
    prefers_last = np.zeros(rank.shape, bool)
    for parents, choices in _HEADS.items():
        for place, choice in enumerate(choices.split("|")):
            cells = np.ix_(categories(parents), categories(choice.replace("*", "")))
            rank[cells], prefers_last[cells] = _BEST - place, "*" in choice
    return rank, prefers_last


def categories(names: str) -> list[int]:
    return [Category[name] for name in names.split()]


_RANK, _PREFERS_LAST = _tables()


class Phrases:
    """Each array has one entry a node, with 0 for "none"."""

    def __init__(self, nodes: Nodes) -> None:
        self.parent, self.node = nodes.parent, np.arange(len(nodes.parent))
        labels = pc.list_element(pc.split_pattern(nodes.text.dictionary, " ", max_splits=1), 0)
        labels = labels.dictionary_encode()
        read = np.array(list(map(read_label, labels.dictionary.to_pylist())), np.uint8)
        label = codes_of(labels).take(codes_of(nodes.text))
        self.category, self.function = read[:, 0].take(label), read[:, 1].take(label)
        self.head_child = self._head_children()
        self.head_word = np.where(nodes.is_word, self.node, self.head_child)
        follow(self.head_word, np.flatnonzero(self.head_word))

    def is_a(self, names: str) -> Mask:
        wanted = np.zeros(len(Category), bool)
        wanted[categories(names)] = True
        return wanted.take(self.category)

    def last_child(self, among: Mask) -> Ints:
        return last_below(self.parent, np.flatnonzero(among))

    def first_child(self, among: Mask) -> Ints:
        return first_below(self.parent, np.flatnonzero(among))

    def _head_children(self) -> Ints:
        parent, node = self.parent, self.node
        cell = self.category.take(parent).astype(np.intp) * len(Category) + self.category
        rank, prefers_last = _RANK.take(cell), _PREFERS_LAST.take(cell)
        # "John's" heads no phrase around it.
        rank[parent[self.is_a("POSSESSIVE")]] = 1
        best = np.zeros(len(node), rank.dtype)
        np.maximum.at(best, parent, rank)
        is_best = rank == best.take(parent)
        first = self.first_child(is_best)
        # In a flat "cats and dogs", the last noun is not the head.
        is_divider = self.is_a("CONJUNCTION COMMA") & (node > first.take(parent))
        divider = self.first_child(is_divider).take(parent)
        last = self.last_child(is_best & ((node < divider) | (divider == 0)))
        return np.where(prefers_last.take(first), last, first)
