"""Verb-bias norms: how often each verb takes each kind of complement, and how sure that is.

>>> frames = pa.array(["subj:obj:pp.to:adv"]).dictionary_encode()
>>> [kind for kind in KINDS if is_of_kind(frames, kind)]
['transitive', 'to_dative']
"""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import notation, schemas
from verbclasses.core.arrays import Floats
from verbclasses.core.columns import codes_of, column_of, positions, select
from verbclasses.core.tables import Tables

PASSIVE = "passive"
_MODIFIER = r"(part|ap|adv|pp\.[^:]*)"
# Patterns of frame types. They overlap: "told him to go" is transitive, and has an infinitive.
KINDS = {
    "transitive": "(^|:)obj(:|$)",
    "intransitive": f"^(subj|{_MODIFIER})(:{_MODIFIER})*$",
    "clause": "(^|:)(that|wh|sent)(:|$)",
    "infinitive": "(^|:)(to|inf)(:|$)",
    "double_object": "(^|:)obj:obj(:|$)",
    "to_dative": rf"^(subj:)?obj(:{_MODIFIER})*:pp\.to(:|$)",
}
RATES = (*KINDS, PASSIVE)
COUNTED, ABSENT, UNLISTED = "counted", "not in the corpus", "not in --parse-only"

_Z = 1.959964  # for 95%
_DIGITS = 6


def verb_norms(
    tables: Tables, verbs: Sequence[str] | None, frames: Collection[str] | None = None
) -> pa.Table:
    """One row a verb. `frames` are those of the entropy; the rates are always of all tokens."""
    table = tables.read(schemas.VERB_FRAMES.name, verbs)
    names = column_of(table, "verb").dictionary.to_pylist() if verbs is None else list(verbs)

    def by_verb(rows: pa.Table, factor: np.ndarray | int = 1) -> np.ndarray:
        weights = rows["count"].to_numpy() * factor
        return np.bincount(positions(column_of(rows, "verb"), names), weights, len(names))

    counts = {kind: by_verb(table, is_of_kind(column_of(table, "frame"), kind)) for kind in KINDS}
    voices = select(tables.read(schemas.VERB_FEATURES.name, verbs), "feature", notation.PASSIVE[:1])
    counts[PASSIVE] = by_verb(select(voices, "value", notation.PASSIVE[1:]))
    tokens = by_verb(table)
    columns = {"verb": pa.array(names, pa.string()), "status": _statuses(tables, names, tokens)}
    columns["tokens"] = pa.array(tokens.astype(np.int64))

    def add(name: str, values: tuple[Floats, ...], known: Floats) -> None:
        for suffix, value in zip(("", "_low", "_high"), values, strict=True):
            columns[name + suffix] = pa.array(value.round(_DIGITS) + 0.0, mask=known == 0)

    for name, count in counts.items():
        add(name, wilson(count, np.maximum(tokens, 1)), tokens)
        columns[f"{name}_count"] = pa.array(count.astype(np.int64))
    table = select(table, "frame", frames)
    verb = positions(column_of(table, "verb"), names)
    add("frame_entropy", _entropy(verb, table["count"].to_numpy(), len(names)), by_verb(table))
    columns["frame_types"] = pa.array(np.bincount(verb, minlength=len(names)))
    return pa.table(columns)


def is_of_kind(frames: pa.DictionaryArray, kind: str) -> np.ndarray:
    answers = pc.match_substring_regex(frames.dictionary, KINDS[kind])
    return np.asarray(answers).take(codes_of(frames))


def wilson(count: Floats, total: Floats) -> tuple[Floats, Floats, Floats]:
    """A rate, and the ends of Wilson's score interval, which holds near 0 and 1 too."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * np.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return count / total, np.maximum(centre - reach, 0), np.minimum(centre + reach, 1)


def _entropy(verb: np.ndarray, count: np.ndarray, verbs: int) -> tuple[np.ndarray, ...]:
    """In bits. It is the mean surprisal of a token, and has that mean's interval."""
    tokens = np.maximum(np.bincount(verb, count, verbs), 1)
    share = count / tokens.take(verb)
    surprisal = -np.log2(share)
    entropy = np.bincount(verb, share * surprisal, verbs)
    variance = np.bincount(verb, share * (surprisal - entropy.take(verb)) ** 2, verbs)
    reach = _Z * np.sqrt(variance / tokens)
    return entropy, np.maximum(entropy - reach, 0), entropy + reach


def _statuses(tables: Tables, verbs: Sequence[str], tokens: Floats) -> pa.Array:
    """After `--parse-only`, other verbs were counted only where they stood near a listed one."""
    listed = set(tables.manifest.settings.parse_only if tables.manifest.partial else verbs)
    statuses = [
        UNLISTED if verb not in listed else COUNTED if count else ABSENT
        for verb, count in zip(verbs, tokens, strict=True)
    ]
    return pa.array(statuses, pa.string())
