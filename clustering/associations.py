"""Selectional association, equations 5 to 7.

    ass(v_s, c) = p(c | v_s) * log(p(c | v_s) / p(c_s))

A verb that gives 3 of its 4 objects to a class which takes 1 in 4 overall has
0.75 * log(3) with it. Logarithms are natural.
"""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import scipy  # loads each part on first use

from verbclasses.core import schemas
from verbclasses.core.arrays import Floats
from verbclasses.core.ascent import ANY_NOUN
from verbclasses.core.columns import column_of, groups, positions, select
from verbclasses.core.tables import Tables


def class_associations(
    tables: Tables, verbs: Collection[str] | None, frames: Collection[str] | None
) -> pa.Table:
    """`verb frame slot class weight association`, for the classes of the cut."""
    by_verb = tables.read(schemas.SLOT_CLASSES.name, verbs)
    return associate(
        select(by_verb, "frame", frames), tables.read(schemas.FRAME_CLASSES.name, frames)
    )


def synset_associations(
    tables: Tables, verbs: Collection[str], frames: Collection[str] | None
) -> pa.Table:
    """The same for every synset."""
    by_verb = select(tables.slot_synsets(verbs), "frame", frames)
    frames = by_verb["frame"].unique().to_pylist()
    return associate(by_verb, tables.frame_synsets(frames), nested=True)


def associate(by_verb: pa.Table, overall: pa.Table, nested: bool = False) -> pa.Table:
    """Adds `association` to `by_verb`. `nested` classes overlap, so they do not sum to f(s)."""
    preference = _shares(by_verb, ["verb", "frame", "slot"], nested)
    keys = ["frame", "slot", "class"]
    key, distinct = groups(pa.concat_tables([overall.select(keys), by_verb.select(keys)]), keys)
    priors = np.zeros(len(distinct))
    priors[key[: len(overall)]] = _shares(overall, ["frame", "slot"], nested)
    scores = association(preference, priors[key[len(overall) :]])
    return by_verb.append_column("association", pa.array(scores))


def association(preference: Floats, prior: Floats) -> Floats:
    ratio = preference / prior
    # A verb that merely matches the prior has no preference, whichever way the sums round.
    return np.where(np.abs(ratio - 1) < 1e-12, 0, preference * np.log(ratio))


def _shares(classes: pa.Table, slot_keys: list[str], nested: bool) -> Floats:
    """Each class's weight over that of its slot's classed heads."""
    slot, _ = groups(classes, slot_keys)
    weights = classes["weight"].to_numpy()
    in_total = positions(column_of(classes, "class"), [ANY_NOUN]) == 0 if nested else 1
    return weights / np.bincount(slot, weights * in_total)[slot]


SIGNIFICANT = 3.84  # p < 0.05, for one test


def log_likelihood(observed: Floats) -> Floats:
    """G² of contingency tables, which lie along the first two axes.

    >>> round(float(log_likelihood(np.array([[10.0, 0], [0, 10]]))), 2)
    27.73
    """
    rows, columns = observed.sum(axis=1), observed.sum(axis=0)

    def entropy_term(counts: Floats, axes: int | tuple[int, ...]) -> Floats:
        return scipy.special.xlogy(counts, counts).sum(axis=axes)

    margins = entropy_term(rows, 0) + entropy_term(columns, 0)
    return 2 * (entropy_term(observed, (0, 1)) - margins + entropy_term(rows.sum(axis=0), ()))
