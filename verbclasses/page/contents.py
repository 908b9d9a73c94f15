"""The data that the page's script draws from. It is all lists, since keys would double its size.

The scripts in `assets` take each list apart under the names that it is built with here.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import numpy as np

from verbclasses.clustering.norms import RATES
from verbclasses.clustering.similarity import Likeness
from verbclasses.clustering.space.matrices import divide_rows
from verbclasses.clustering.space.usage import Usage
from verbclasses.core.arrays import leading
from verbclasses.core.notation import NAME_PREFIX
from verbclasses.core.printing import inert
from verbclasses.lexicon.entries import Alternation, Example, Filler, Frame, Profile, Slot
from verbclasses.page.plane import lay_out

_HEAT_FRAMES = 40  # for one verb
_MAIN_FRAME = 0.1  # a frame with a smaller share gets one example
_MAP_STEPS = 9999
_REMEMBERED = 1 << 15


@lru_cache(_REMEMBERED)
def readable(word: str) -> str:
    """Unescaped. Distinct verbs stay distinct, so this names them in links too."""
    return inert(unquote(word))


@lru_cache(_REMEMBERED)
def noun_name(head: str) -> str:
    name = readable(head.removeprefix(NAME_PREFIX)).replace("_", " ")
    return name.title() if head.startswith(NAME_PREFIX) else name


class Contents:
    """`files` has the name to show for each input; or is empty, to leave the examples out."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._quoted: dict[str, int] = {}

    @property
    def has_examples(self) -> bool:
        return bool(self._quoted)

    def of(self, profiles: Sequence[Profile], usage: Usage, likeness: Likeness) -> dict[str, Any]:
        verbs = [profile.verb for profile in profiles]
        frames, heat = _heat(usage, verbs)
        mapped = [verb for verb in verbs if verb in likeness.rows]
        plane = lay_out(likeness.vectors[[likeness.rows[verb] for verb in mapped]])
        points = dict(zip(mapped, (plane * _MAP_STEPS).astype(int).tolist(), strict=True))
        entries = [
            [*self._entry(profile), shares, points.get(profile.verb)]
            for profile, shares in zip(profiles, heat, strict=True)
        ]
        return {
            "entries": entries,
            "heatFrames": frames,
            "rates": RATES,
            "files": [inert(self._files[path]) for path in self._quoted],
            "mapSteps": _MAP_STEPS,
        }

    def _entry(self, profile: Profile) -> list[Any]:
        memberships = [
            [
                readable(found.cluster),
                round(found.weight, 2),
                found.confidence,
                readable(found.evidence),
            ]
            for found in profile.clusters or ()
        ]
        return [
            readable(profile.verb),
            profile.tokens,
            profile.frame_types,
            [round(profile.rates[name], 3) for name in RATES],
            list(map(self._frame, profile.frames)),
            list(map(_slot, profile.slots)),
            [self._alternation(found) for found in profile.alternations if found.seen],
            [[readable(near.verb), round(near.score, 2)] for near in profile.neighbours],
            memberships,
        ]

    def _frame(self, frame: Frame) -> list[Any]:
        examples = frame.examples[: None if frame.share >= _MAIN_FRAME else 1]
        return [readable(frame.frame), frame.count, self._examples(examples)]

    def _alternation(self, alternation: Alternation) -> list[Any]:
        variants = [
            [
                variant.pattern,
                variant.count,
                self._examples([variant.example] if variant.example else []),
            ]
            for variant in alternation.variants
        ]
        return [alternation.name, variants, list(map(noun_name, alternation.nouns))]

    def _examples(self, examples: Sequence[Example]) -> list[list[Any]]:
        """JavaScript counts characters otherwise, so it is given the three parts."""
        return [
            [
                inert(found.text[: found.start]),
                inert(found.text[found.start : found.end]),
                inert(found.text[found.end :]),
                self._file(found.file),
                inert(found.sentence),
            ]
            for found in examples
            if self._files
        ]

    def _file(self, path: str) -> int:
        return self._quoted.setdefault(path, len(self._quoted))


def _slot(slot: Slot) -> list[Any]:
    def counted(fillers: Sequence[Filler]) -> list[Any]:
        return [[noun_name(filler.name), filler.count] for filler in fillers]

    def shared(fillers: Sequence[Filler]) -> list[Any]:
        return [[inert(filler.name), round(filler.share, 2)] for filler in fillers]

    others, synsets = [*slot.pronouns, *slot.names], [slot.synset] if slot.synset else []
    fillers = counted(slot.heads), counted(others), shared(slot.classes), shared(synsets)
    return [readable(slot.slot), slot.count, *fillers]


def _heat(usage: Usage, verbs: Sequence[str]) -> tuple[list[str], list[list[list[int]]]]:
    """Some frames, and for each verb its own among them: their numbers and percentages."""
    counts = usage.frames.matrix[usage.rows(verbs)]
    cells = divide_rows(counts, counts.sum(axis=1)).sorted_indices().tocoo()
    percent = (100 * cells.data).round().astype(int)
    kept = leading(cells.row, percent, _HEAT_FRAMES)
    kept = kept[percent[kept] > 0]
    columns, numbers = np.unique(cells.col[kept], return_inverse=True)
    heat: list[list[list[int]]] = [[] for _ in verbs]
    for row, *cell in np.column_stack([cells.row[kept], numbers, percent[kept]]).tolist():
        heat[row].append(cell)
    return [readable(usage.frames.label(column)) for column in columns], heat
