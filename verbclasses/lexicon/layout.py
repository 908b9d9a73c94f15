"""Profiles and comparisons as plain text, for a terminal or a notebook."""

import os
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from verbclasses.core.printing import columns, inert

if TYPE_CHECKING:
    from verbclasses.lexicon.entries import (
        Comparison,
        Contrast,
        Example,
        Filler,
        Membership,
        Profile,
        Slot,
    )

_WIDTH = 100
_LABEL = 12


def profile_text(profile: Profile) -> str:
    rates = ", ".join(f"{_words(name)} {rate:.0%}" for name, rate in profile.rates.items())
    tokens = _many(profile.tokens, "token")
    lines = [
        f"{profile.verb}: {tokens} in {_many(profile.frame_types, 'frame')}",
        *_wrapped("", rates),
        *_section("Frames", _frames(profile)),
        *_section("Slots", (line for slot in profile.slots for line in _slot(slot))),
        *_section("Alternations", _alternations(profile)),
        *_section(f"Nearest verbs, by {profile.neighbours_by}", _neighbours(profile)),
        *_section("Cluster", _clusters(profile.clusters)),
    ]
    return "\n".join(map(inert, lines))


def comparison_text(comparison: Comparison) -> str:
    one, other = profiles = comparison.profiles
    rows = [
        ["", one.verb, other.verb],
        ["tokens", *(f"{profile.tokens:,}" for profile in profiles)],
        *([_words(name), *(f"{p.rates[name]:.0%}" for p in profiles)] for name in one.rates),
        ["alternations", *(_listed(a.name for a in p.alternations if a.seen) for p in profiles)],
    ]
    synsets = [{slot.slot: slot.synset.name for slot in p.slots if slot.synset} for p in profiles]
    rows += [[slot, *(s[slot] for s in synsets)] for slot in synsets[0] if slot in synsets[1]]
    if one.clusters is not None:
        rows.append(["cluster", *(_listed(m.cluster for m in p.clusters or ()) for p in profiles)])
    title = f"{one.verb} and {other.verb}"
    if comparison.similarity is not None:
        title += f": similarity {comparison.similarity:.2f}, by {one.neighbours_by}"
    lines = [title, "", *columns(rows), *_section("Shared", _contrasts(comparison.shared))]
    for profile, apart in zip(profiles, comparison.apart, strict=True):
        lines += _section(f"More with {profile.verb}", _contrasts(apart))
    return "\n".join(map(inert, lines))


def _frames(profile: Profile) -> Iterator[str]:
    rows = [[f.frame, f"{f.share:6.1%}", f"{f.count:7,}"] for f in profile.frames]
    for line, frame in zip(columns(rows), profile.frames, strict=True):
        yield f"  {line}"
        yield from _example(frame.examples[0] if frame.examples else None)


def _slot(slot: Slot) -> Iterator[str]:
    def counted(fillers: Sequence[Filler]) -> str:
        return ", ".join(f"{filler.name} ({filler.count:,})" for filler in fillers)

    def shared(fillers: Sequence[Filler]) -> str:
        return ", ".join(f"{filler.name} {filler.share:.0%}" for filler in fillers)

    yield f"  {slot.slot}: {_many(slot.count, 'head')}"
    for label, text in [
        ("nouns", counted(slot.heads)),
        ("others", counted([*slot.pronouns, *slot.names])),
        ("classes", shared(slot.classes)),
        ("synset", shared([slot.synset] if slot.synset else [])),
    ]:
        yield from _wrapped(f"    {label}", text)


def _alternations(profile: Profile) -> Iterator[str]:
    for alternation in profile.alternations:
        if alternation.seen:
            nouns = f", with {', '.join(alternation.nouns)}" * bool(alternation.nouns)
            yield f"  {alternation.name}{nouns}"
            for variant in alternation.variants:
                yield f"    {variant.pattern}: {_many(variant.count, 'token')}"
                yield from _example(variant.example)
    if unseen := [found.name for found in profile.alternations if not found.seen]:
        yield f"  not seen: {', '.join(unseen)}"


def _neighbours(profile: Profile) -> list[str]:
    return _wrapped("", ", ".join(f"{near.verb} {near.score:.2f}" for near in profile.neighbours))


def _clusters(memberships: list[Membership] | None) -> Iterator[str]:
    if memberships is None:
        yield "  These tables have not been clustered; `verbclasses run` does that."
    for found in memberships or ():
        weight = f", weight {found.weight:.2f}" * (found.weight < 1)
        confidence = "" if found.confidence is None else f", confidence {found.confidence:.2f}"
        yield f"  {found.cluster}: {_many(found.size, 'verb')}{weight}{confidence}"
        yield from _wrapped("    with", ", ".join(found.others))
        yield from _wrapped("    shares", ", ".join(found.evidence.split()))


def _contrasts(contrasts: Sequence[Contrast]) -> Iterator[str]:
    for kind, found in groupby(contrasts, lambda contrast: contrast.kind):
        items = ("{} {:.1%}/{:.1%}".format(each.name, *each.shares) for each in found)
        yield from _wrapped(f"  {kind}", ", ".join(items))


def _example(example: Example | None) -> list[str]:
    if not example:
        return []
    source = f"[{os.path.basename(example.file)}, {example.sentence}]"
    return [f"      {example.text}  {source}"]


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", title, *(list(lines) or ["  none"])]


def _wrapped(label: str, items: str) -> list[str]:
    """Lines break between items."""
    indent = f"{label} ".ljust(_LABEL) if label else "  "
    glued = items.replace(" ", "\0").replace(",\0", ", ")
    lines = textwrap.wrap(
        glued,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items) or "none"


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _words(name: str) -> str:
    return name.replace("_", "-")
