"""What has changed from one set of tables to another: verbs, their frames, and their clusters."""

import heapq
from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa

from verbclasses.clustering.associations import SIGNIFICANT, log_likelihood
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.continuity import moved_verbs
from verbclasses.clustering.descriptions import by_frequency
from verbclasses.core.arrays import Floats
from verbclasses.core.columns import groups, select
from verbclasses.core.tables import Tables

CHANGES = "new-verb", "lost-verb", "frame-shift", "moved-verb"
NEW_VERB, LOST_VERB, FRAME_SHIFT, MOVED_VERB = CHANGES
_COLUMNS = {
    **dict.fromkeys(["change", "verb", "frame"], "string"),
    **dict.fromkeys(["old_count", "new_count"], "int64"),
    **dict.fromkeys(["old_share", "new_share", "log_likelihood", "log_ratio"], "double"),
    **dict.fromkeys(["old_cluster", "new_cluster"], "string"),
    "confidence": "double",
    "detail": "string",
}
_FOR_ZERO = 0.5  # the count that stands in for none in a ratio
_COMPANIONS = 3

_Row = dict[str, Any]


def differences(
    tables: tuple[Tables, Tables],
    clusterings: tuple[Clustering, Clustering],
    verbs: Collection[str] | None,
    top: int,
) -> pa.Table:
    """New and lost verbs, the `top` frame shifts, then the verbs that changed cluster."""
    frames = [select(side.verb_frames, "verb", verbs) for side in tables]
    old, new = map(_tokens, frames)

    def row(change: str, verb: str) -> _Row:
        return {"change": change, "verb": verb, "old_count": old[verb], "new_count": new[verb]}

    moves = _moves(clusterings, _tokens(tables[1].verb_frames))
    rows = [
        *(row(NEW_VERB, verb) for verb, _ in new.most_common() if verb not in old),
        *(row(LOST_VERB, verb) for verb, _ in old.most_common() if verb not in new),
        *_frame_shifts(frames[0], frames[1], top),
        *(row(MOVED_VERB, verb) | move for verb, move in moves if verb in new),
    ]
    return pa.Table.from_pylist([_filled(row) for row in rows], pa.schema(_COLUMNS))


def _moves(sides: tuple[Clustering, Clustering], tokens: Counter[str]) -> list[tuple[str, _Row]]:
    """The surest first. A verb on the edge of two clusters moves for no reason of its own."""
    moves: list[tuple[str, _Row]] = []
    for verb, names in moved_verbs(*sides).items():
        companions, confidences = [], []
        for side, name in zip(sides, names, strict=True):
            others = sorted(side.clusters[name].keys() - {verb})
            commonest = heapq.nlargest(_COMPANIONS, others, key=tokens.__getitem__)
            companions.append(", ".join(commonest) or "no other")
            confidences += [side.grounds[verb, name].confidence] if side.grounds else []
        move: _Row = {"old_cluster": names[0], "new_cluster": names[1]}
        move["confidence"] = min(confidences, default=None)
        move["detail"] = "was with {}; now with {}".format(*companions)
        moves.append((verb, move))
    return sorted(moves, key=lambda move: (-(move[1]["confidence"] or 0), -tokens[move[0]]))


def _frame_shifts(old: pa.Table, new: pa.Table, top: int) -> list[_Row]:
    """Each frame against the verb's other frames, so that a verb's own frequency plays no part."""
    if not len(old) or not len(new):
        return []
    both = pa.concat_tables([old, new])
    pair, pairs = groups(both, ["verb", "frame"])
    counts = np.zeros((2, len(pairs)))
    counts[np.repeat([0, 1], [len(old), len(new)]), pair] = both["count"].to_numpy()
    verb, _ = groups(pairs, ["verb"])
    tokens: Floats = np.array([np.bincount(verb, side).take(verb) for side in counts])
    scores = log_likelihood(np.array([counts, tokens - counts])).round(3)
    # Tables are sorted, and ties go to the pair that came first in the old one.
    ranked = np.argsort(-scores, kind="stable")[:top]
    return [
        {
            "change": FRAME_SHIFT,
            **pairs.slice(at, 1).to_pylist()[0],
            **_sides("count", counts[:, at].astype(int)),
            **_sides("share", (counts[:, at] / tokens[:, at]).round(6)),
            "log_likelihood": scores[at],
            "log_ratio": _log_ratio(counts[:, at], tokens[:, at]),
        }
        for at in ranked[scores[ranked] >= SIGNIFICANT]
    ]


def _log_ratio(counts: Floats, tokens: Floats) -> float:
    old, new = np.maximum(counts, _FOR_ZERO) / tokens
    return round(float(np.log2(new / old)), 3)


def _sides(name: str, values: np.ndarray) -> _Row:
    return dict(zip([f"old_{name}", f"new_{name}"], values.tolist(), strict=True))


def _tokens(frames: pa.Table) -> Counter[str]:
    return Counter(by_frequency(frames, "verb"))


def _filled(row: _Row) -> _Row:
    return {name: "" for name, kind in _COLUMNS.items() if kind == "string"} | row
