"""What each slot of a verb prefers: heads, classes of the cut, and one synset.

All three are ranked by equation 5, here with a slot's heads summed over frames on both sides.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.associations import association
from verbclasses.core import notation, schemas
from verbclasses.core.arrays import Floats, Mask, leading
from verbclasses.core.ascent import Classes
from verbclasses.core.columns import codes_of, column_of, in_order, positions
from verbclasses.lexicon.entries import Filler, Slot
from verbclasses.lexicon.heads import NAME, NOUN, PRONOUN, Heads, known_senses

_CORE = "subj", "obj", notation.SECOND_OBJECT
_MOST_PPS = 5
_LEAST_SHARE = 0.01  # of a verb's heads; rarer slots are mostly the parser's errors
_LEAST_COUNT = 2  # for a head with a smaller share than that
_FEW = 3
_LEAST_SYNSET = 0.05  # a smaller share is mostly some stray sense of one noun
_MOST_HYPONYMS = 11_000  # bars WordNet's broadest synsets, but not person or artifact
_NEARLY_AS_GOOD = 0.9
_DIGITS = 6


def describe_slots(heads: Heads, top: int) -> list[list[Slot]]:
    """For each verb: its subject and objects, then its commonest PPs."""
    shown = list(_shown(heads))
    owners = defaultdict(list)
    for verb, slot, _ in shown:
        owners[slot].append(verb)
    tables, priors = heads.tables, _Priors(heads, list(owners))
    is_specific = np.bincount(tables.hierarchy.credit.indices) <= _MOST_HYPONYMS

    described = {}
    for slot, verbs in owners.items():
        counts = heads.matrix(slot)[verbs]
        word_priors, sense_priors = priors.of(slot)
        words = _Ranking(heads.words, counts, counts.sum(axis=1), word_priors)
        senses = counts @ heads.senses
        classes = _Ranking.ascended(tables.classes, senses, sense_priors)
        synsets = _Ranking.ascended(tables.hierarchy, senses, sense_priors, nested=True)
        kinds = np.where(words.is_telling, heads.kinds.take(words.column), -1)
        for verb, nouns, pronouns, names, preferred, synset in zip(
            verbs,
            words.best(top, kinds == NOUN),
            words.best(_FEW, kinds == PRONOUN),
            words.best(_FEW, kinds == NAME),
            classes.best(_FEW, classes.is_telling & (classes.score > 0)),
            synsets.narrowest(is_specific),
            strict=True,
        ):
            described[verb, slot] = nouns, pronouns, names, preferred, next(iter(synset), None)
    found: list[list[Slot]] = [[] for _ in heads.verbs]
    for verb, slot, size in shown:
        found[verb].append(Slot(slot, size, *described[verb, slot]))
    return found


def _shown(heads: Heads) -> Iterator[tuple[int, str, int]]:
    """Verbs, their slots, and how many heads each has."""
    slots = in_order(heads.slots)
    names = slots.dictionary.to_pylist()
    cells = heads.count, (heads.verb, codes_of(slots))
    sizes = sparse.csr_array(cells, (len(heads.verbs), len(names))).tocoo()
    is_core = np.array([name in _CORE for name in names], bool).take(sizes.col)
    is_common = sizes.data >= _LEAST_SHARE * np.bincount(sizes.row, sizes.data).take(sizes.row)
    core, pps = np.flatnonzero(is_core & is_common), np.flatnonzero(~is_core & is_common)
    chosen = [
        *sorted(core, key=lambda at: _CORE.index(names[sizes.col[at]])),
        *pps[leading(sizes.row[pps], sizes.data[pps], _MOST_PPS)],
    ]
    for at in chosen:
        yield int(sizes.row[at]), names[sizes.col[at]], int(sizes.data[at])


class _Priors:
    """What fills some slots over all verbs."""

    def __init__(self, heads: Heads, slots: list[str]) -> None:
        table = heads.tables.read_unsorted(schemas.SLOT_TOTALS.name, slots)
        nouns = column_of(table, "noun")
        cells = positions(column_of(table, "slot"), slots), codes_of(nouns)
        shape = len(slots), len(nouns.dictionary)
        counts = sparse.csr_array((table["count"].to_numpy(), cells), shape, float)
        self._slots, self._totals = slots, counts.sum(axis=1)
        self._words = counts[:, pc.index_in(heads.words, nouns.dictionary).fill_null(0)]
        self._senses = counts @ known_senses(heads.tables.taxonomy, nouns.dictionary)

    def of(self, slot: str) -> tuple[Floats, sparse.csr_array]:
        """The shares of the verbs' own heads, and one row with the counts of all senses."""
        at = self._slots.index(slot)
        return self._words[[at]].toarray()[0] / self._totals[at], self._senses[[at]]


class _Ranking:
    """The cells of a matrix that has a row for each verb."""

    def __init__(
        self, names: pa.StringArray, counts: sparse.csr_array, totals: Floats, priors: Floats
    ) -> None:
        self._names, self._rows, self._count = names, counts.shape[0], counts.data
        self._row = np.repeat(np.arange(self._rows), np.diff(counts.indptr))
        self.column = counts.indices
        self._share, self._prior = counts.data / totals.take(self._row), priors.take(self.column)
        self.is_telling = (self._count >= _LEAST_COUNT) | (self._share >= _LEAST_SHARE)
        # So that the order of summing does not break ties.
        self.score = association(self._share, self._prior).round(_DIGITS)

    @classmethod
    def ascended(
        cls,
        classes: Classes,
        senses: sparse.csr_array,
        overall: sparse.csr_array,
        nested: bool = False,
    ) -> _Ranking:
        counts, priors = senses @ classes.credit, (overall @ classes.credit).toarray()[0]
        # Nested classes overlap, so they do not sum to the heads that have a class.
        totals = (senses if nested else counts).sum(axis=1)
        total = (overall if nested else priors).sum()
        if nested:  # nearly all of the cells are too small to be worth scoring
            counts.data[counts.data < _LEAST_SYNSET * np.repeat(totals, np.diff(counts.indptr))] = 0
            counts.eliminate_zeros()
        return cls(classes.names, counts, totals, priors / (total or 1))

    def best(self, most: int, allowed: Mask, by: Floats | None = None) -> list[list[Filler]]:
        """For each row. Ties go to the commoner, and then by name."""
        cells = np.flatnonzero(allowed)
        cells = cells[np.lexsort([self.column[cells], -self._count[cells].round(_DIGITS)])]
        cells = cells[leading(self._row[cells], (self.score if by is None else by)[cells], most)]
        counts = self._count[cells].round(_DIGITS).tolist()
        columns = self._names.take(self.column[cells]), self._share[cells].round(_DIGITS)
        fields = zip(*(c.tolist() for c in (*columns, self.score[cells])), counts, strict=True)
        found: list[list[Filler]] = [[] for _ in range(self._rows)]
        for row, (name, share, score, count) in zip(self._row[cells].tolist(), fields, strict=True):
            found[row].append(Filler(name, int(count) if count % 1 == 0 else count, share, score))
        return found

    def narrowest(self, is_specific: Mask) -> list[list[Filler]]:
        """Of the synsets that are nearly as good as the best, the one that least else is below."""
        best = np.zeros(self._rows)
        score = self.score * is_specific.take(self.column)
        np.maximum.at(best, self._row, score)
        is_close = (score >= _NEARLY_AS_GOOD * best.take(self._row)) & (score > 0)
        return self.best(1, is_close, by=-self._prior.round(2 * _DIGITS))
