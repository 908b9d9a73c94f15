"""Puts verbs' profiles together. One verb takes the same way as thousands."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.norms import PASSIVE, RATES, verb_norms
from verbclasses.clustering.similarity import Likeness
from verbclasses.core.schemas import SLOT_NOUNS
from verbclasses.core.shards import shard_of
from verbclasses.core.tables import Tables
from verbclasses.lexicon.alternations import find_alternations
from verbclasses.lexicon.entries import Membership, Neighbour, Profile
from verbclasses.lexicon.frames import Frames
from verbclasses.lexicon.heads import Heads
from verbclasses.lexicon.slots import describe_slots

_ROWS_AT_ONCE, _THREADS = 1_500_000, 2
_FEW_VERBS = 10


def describe_verbs(
    tables: Tables,
    verbs: Sequence[str],
    likeness: Callable[[], Likeness],
    clustering: Clustering | None,
    top: int,
) -> list[Profile]:
    """`verbs` are distinct, and all in the tables. `likeness` is called last."""
    with ThreadPoolExecutor(_THREADS) as pool:  # SciPy's products let others run
        parts = pool.map(partial(_describe, tables, top=top), _in_parts(tables, verbs))
        rows = {row[0]["verb"]: row for part in parts for row in part}
    memberships = _memberships(clustering, top) if clustering else None
    alike = likeness()
    nearest = alike.nearest(verbs, top)
    return [
        Profile(
            verb=(verb := norm["verb"]),
            tokens=norm["tokens"],
            frame_types=norm["frame_types"],
            rates={name: norm[name] for name in RATES},
            frames=commonest,
            slots=slots,
            alternations=list(alternations),
            neighbours=[Neighbour(*neighbour) for neighbour in nearest.get(verb, ())],
            neighbours_by=alike.basis,
            clusters=None if memberships is None else memberships[verb],
        )
        for norm, commonest, slots, alternations in map(rows.__getitem__, verbs)
    ]


def _in_parts(tables: Tables, verbs: Sequence[str]) -> list[list[str]]:
    """By shards, so that memory is bounded and no file is read twice."""
    heads = sum(file.rows for file in tables.manifest.files if file.table == SLOT_NOUNS.name)
    parts = heads // _ROWS_AT_ONCE + 1 if len(verbs) > _FEW_VERBS else 1
    found = defaultdict(list)
    for verb in verbs:
        found[shard_of(verb, tables.manifest.settings.shards) % parts].append(verb)
    return list(found.values())


def _describe(tables: Tables, verbs: Sequence[str], top: int) -> Iterator[tuple[Any, ...]]:
    frames, heads, norms = Frames(tables, verbs), Heads(tables, verbs), verb_norms(tables, verbs)
    return zip(
        norms.select(["verb", "tokens", "frame_types", *RATES]).to_pylist(),
        frames.commonest(top),
        describe_slots(heads, top),
        find_alternations(frames, heads, norms[f"{PASSIVE}_count"].to_numpy()),
        strict=True,
    )


def _memberships(clustering: Clustering, top: int) -> dict[str, list[Membership]]:
    found = defaultdict(list)
    for name, verbs in clustering.clusters.items():
        surest = clustering.surest(name)[: top + 1]
        for verb, weight in verbs.items():
            others = [other for other in surest if other != verb][:top]
            confidence = clustering.confidence(verb, name)
            evidence = clustering.grounds[verb, name].evidence if clustering.grounds else ""
            found[verb].append(Membership(name, weight, confidence, evidence, len(verbs), others))
    for memberships in found.values():
        memberships.sort(key=lambda membership: -membership.weight)
    return found
