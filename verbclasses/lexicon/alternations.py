"""Which of four alternations the corpus shows for a verb.

A verb alternates if it has both variants, and the same nouns take part in both: *broke the window*
and *the window broke*. Counts alone would also pass *ate the apple* and *the child ate*.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbclasses.clustering.norms import PASSIVE, is_of_kind
from verbclasses.clustering.space.matrices import divide_rows
from verbclasses.core.arrays import Ints, Mask, leading
from verbclasses.core.columns import codes_of
from verbclasses.core.notation import PP_PREFIX, VOICES
from verbclasses.core.taxonomy import PERSON
from verbclasses.lexicon.entries import Alternation, Example, Variant
from verbclasses.lexicon.frames import Frames
from verbclasses.lexicon.heads import NOUN, Heads

ACTIVE = VOICES[0]


@dataclass(frozen=True)
class _Side:
    pattern: str
    kind: str  # of frame, as in the norms
    slot: str  # of the noun that moves
    least_share: float  # of the verb's tokens; below it, parser errors and adjuncts would do

    def has(self, frames: pa.DictionaryArray) -> Mask:
        is_chosen = is_of_kind(frames, self.kind)
        if self.slot.startswith(PP_PREFIX):
            has_pp = pc.match_substring_regex(frames.dictionary, f":{re.escape(self.slot)}(:|$)")
            is_chosen &= np.asarray(has_pp).take(codes_of(frames))
        return is_chosen


# The two variants, and how far their nouns must overlap.
_TESTS = {
    "causative": (
        _Side("X VERB Y", "transitive", "obj", 0.09),
        _Side("Y VERB", "intransitive", "subj", 0.09),
        0.1,
    ),
    "dative": (
        _Side("X VERB Z Y", "double_object", "obj2", 0.015),
        _Side("X VERB Y to Z", "to_dative", "obj", 0.015),
        0.07,
    ),
    "conative": (
        _Side("X VERB Y", "transitive", "obj", 0.25),
        _Side("X VERB at Y", "intransitive", "pp.at", 0.025),
        0.03,
    ),
}
_LEAST_PASSIVE = 0.02
_MOSTLY = 1 / 3  # of a noun's senses
_NOUNS_SHOWN = 5


def find_alternations(
    frames: Frames, heads: Heads, passives: Ints
) -> Iterator[tuple[Alternation, ...]]:
    """For each verb. `passives` are their numbers of passive tokens."""
    # People both act and are acted on, whatever the verb.
    things = sparse.diags_array(((heads.kinds == NOUN) & ~_are_people(heads)).astype(float))
    found = [_by_nouns(name, frames, heads, things) for name in _TESTS]
    return zip(*found, _passive(frames, heads, passives), strict=True)


def _by_nouns(name: str, frames: Frames, heads: Heads, things: sparse.sparray) -> list[Alternation]:
    *sides, least_overlap = _TESTS[name]
    seen, variants, shares = np.ones(len(frames.verbs), bool), [], []
    for side in sides:
        is_chosen = side.has(frames.types)
        counts = frames.totals(is_chosen)
        seen &= counts >= side.least_share * frames.tokens
        variants.append(_variants(side.pattern, counts, frames.illustrate(is_chosen, ACTIVE)))
        nouns = heads.matrix(side.slot, side.has)
        shares.append(divide_rows(nouns, nouns.sum(axis=1)))
    overlap = (shares[0].minimum(shares[1]) @ things).sorted_indices()
    cells = overlap.tocoo()
    best = leading(cells.row, cells.data, _NOUNS_SHOWN)
    shared: list[list[str]] = [[] for _ in frames.verbs]
    for verb, noun in zip(cells.row[best], heads.words.take(cells.col[best]).tolist(), strict=True):
        shared[verb].append(noun)
    return _alternations(name, seen & (overlap.sum(axis=1) >= least_overlap), variants, shared)


def _passive(frames: Frames, heads: Heads, passives: Ints) -> list[Alternation]:
    every, transitive = np.ones(len(frames.types), bool), is_of_kind(frames.types, "transitive")
    actives = frames.totals(transitive)
    if heads.tables.manifest.settings.passives == "undo":
        actives = np.maximum(actives - passives, 0)
    seen = np.minimum(actives, passives) >= _LEAST_PASSIVE * frames.tokens
    variants = [
        _variants("X VERB Y", actives, frames.illustrate(transitive, ACTIVE)),
        _variants("Y is VERBed", passives, frames.illustrate(every, PASSIVE)),
    ]
    return _alternations(PASSIVE, seen, variants, [[] for _ in frames.verbs])


def _are_people(heads: Heads) -> Mask:
    hierarchy = heads.tables.hierarchy
    is_person = np.asarray(pc.equal(hierarchy.names, PERSON), float)
    return heads.senses @ (hierarchy.credit @ is_person) >= _MOSTLY


def _variants(pattern: str, counts: Ints, examples: list[Example | None]) -> list[Variant]:
    return [Variant(pattern, *fields) for fields in zip(counts.tolist(), examples, strict=True)]


def _alternations(
    name: str, seen: Mask, variants: list[list[Variant]], nouns: list[list[str]]
) -> list[Alternation]:
    rows = zip(seen.tolist(), *variants, nouns, strict=True)
    return [Alternation(name, is_seen, (one, other), both) for is_seen, one, other, both in rows]
