"""The raw counts of a block of frame tokens, as keyed tables that merge by addition."""

import numpy as np
import pyarrow as pa

from verbclasses.core import notation, schemas
from verbclasses.core.columns import (
    coded,
    codes_of,
    column_of,
    compact,
    positions,
    select,
    sum_by_key,
)
from verbclasses.transforms.readers.frame_table import FrameTable


def count_frames(frames: FrameTable) -> dict[str, pa.Table]:
    """The `verb-frames`, `slot-nouns` and `verb-features` tables, by name."""
    rows = {
        schemas.VERB_FRAMES: [frames.verbs, frames.types],
        schemas.SLOT_NOUNS: _nominal_slots(frames),
        schemas.VERB_FEATURES: _features(frames),
    }
    return {
        layout.name: sum_by_key(pa.table([*keys, np.ones(len(keys[0]), np.int64)], layout.columns))
        for layout, keys in rows.items()
    }


def _features(frames: FrameTable) -> list[pa.Array]:
    """The marks, and the words that frame types leave out of the `part`, `ap` and `adv` slots."""
    slots = select(frames.slots, "label", notation.MODIFIER_LABELS)
    words = [slots["token"], *(compact(column_of(slots, name)) for name in ("label", "head"))]
    modifiers = pa.table(words, frames.marks.column_names)
    rows = pa.concat_tables([frames.marks, modifiers.filter(positions(words[2], [""]) < 0)])
    return [frames.verbs.take(column_of(rows, "token")), rows["feature"], rows["value"]]


def _nominal_slots(frames: FrameTable) -> list[pa.Array]:
    token = frames.slots["token"].to_numpy()
    labels, heads = column_of(frames.slots, "label"), column_of(frames.slots, "head")
    names = labels.dictionary.to_pylist()
    is_object = positions(labels, ["obj"]) == 0
    is_second = np.zeros(len(token), bool)
    is_second[1:] = is_object[1:] & is_object[:-1] & (token[1:] == token[:-1])
    slot = np.where(is_second, len(names), codes_of(labels))
    nominal = np.array([notation.is_nominal(name) for name in names], bool)[codes_of(labels)]
    kept = np.flatnonzero(nominal & (positions(heads, [""]) < 0))
    return [
        frames.verbs.take(token[kept]),
        frames.types.take(token[kept]),
        coded(slot[kept], [*names, notation.SECOND_OBJECT]),
        heads.take(kept),
    ]
