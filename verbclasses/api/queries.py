"""The functions of the Python API that answer with a table."""

import pyarrow as pa

from verbclasses.api.arguments import Rows, positive, read_verbs, rows_of
from verbclasses.api.keywords import Verbs
from verbclasses.api.opening import open_tables
from verbclasses.clustering.descriptions import FrameSelection
from verbclasses.clustering.exports import export_table
from verbclasses.clustering.noun_classes import on_chosen_cut
from verbclasses.clustering.plausibility import score_fillers
from verbclasses.clustering.similarity import likeness_of, nearest_verbs, score_pairs
from verbclasses.clustering.space.usage import usage_of
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core.notation import nominal_slot, normalise, verb_named
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables
from verbclasses.lexicon.suggestions import unknown_verb


def similar(tables: Tables | StrPath, verb: str, *, top: int = 20) -> pa.Table:
    """The nearest verbs: `verb other score evidence`."""
    space, verb = space_of(open_tables(tables), ALL), verb_named(verb)
    if verb not in space.usage.tokens:
        raise unknown_verb(verb, space.usage.tokens)
    return nearest_verbs(space, verb, positive(top))


def similarity(tables: Tables | StrPath, pairs: Rows) -> pa.Table:
    """`verb other score` for each pair of verbs."""
    asked = [
        (verb_named(verb), verb_named(other)) for verb, other in rows_of(pairs, "verb", "other")
    ]
    return score_pairs(likeness_of(open_tables(tables), may_build=True), asked)


def plausibility(tables: Tables | StrPath, triples: Rows) -> pa.Table:
    """`verb slot noun score`: from 0 to 1, how well each noun suits the slot of the verb."""
    asked = [
        (verb_named(verb), nominal_slot(slot), normalise(noun))
        for verb, slot, noun in rows_of(triples, "verb", "slot", "noun")
    ]
    return score_fillers(usage_of(open_tables(tables)), asked)


def export(
    tables: Tables | StrPath,
    name: str,
    verbs: Verbs | None = None,
    *,
    cut: StrPath | None = None,
    frame_types: int | None = None,
    min_frame_count: int | None = None,
) -> pa.Table:
    """A stored or derived table, for all verbs or some. `docs/tables.md` lists the names."""
    chosen = None if verbs is None else read_verbs(verbs)
    selection = FrameSelection.if_given(frame_types, min_frame_count)
    return export_table(on_chosen_cut(open_tables(tables), cut), name, chosen, selection)
