"""The tables that users can ask for: the stored ones, and those derived from them."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.clustering.associations import class_associations, synset_associations
from verbclasses.clustering.descriptions import DESCRIPTIONS, FrameSelection
from verbclasses.clustering.methods import commonest_verbs
from verbclasses.clustering.norms import verb_norms
from verbclasses.core.columns import select, table_of
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.examples import printable_path
from verbclasses.core.schemas import EXAMPLES, LAYOUTS, SLOT_TOTALS
from verbclasses.core.tables import Tables

_DESCRIPTIONS = {"description-a": "frames", "description-b": "preferences"}
_HIERARCHY = ("frame-synsets", "slot-synsets", "synset-preferences")
EXPORTS = (*LAYOUTS, "norms", "preferences", *_HIERARCHY, *_DESCRIPTIONS, "cut", "skipped")
_SKIPPED = pa.schema([("path", pa.string()), ("line", pa.int64()), ("reason", pa.string())])


def export_table(
    tables: Tables, name: str, verbs: Sequence[str] | None, selection: FrameSelection | None
) -> pa.Table:
    """With no `selection`, descriptions use the paper's frame types and other tables all."""
    if name not in EXPORTS:
        raise VerbclassesError(f"there is no table {name!r}; choose from {', '.join(EXPORTS)}")
    if verbs is not None and name.startswith(("frame-", SLOT_TOTALS.name, "cut", "skipped")):
        raise VerbclassesError(f"{name} has no verbs to choose among")
    if name == "skipped":
        skipped = tables.manifest.skipped
        entries = [vars(entry) | {"path": printable_path(entry.path)} for entry in skipped]
        return pa.Table.from_pylist(entries, _SKIPPED)
    if name == "cut":
        rows = [(label, synset) for label, synsets in tables.cut.items() for synset in synsets]
        return table_of(rows, {"class": "string", "synset": "string"})
    if name in _DESCRIPTIONS:
        describe = DESCRIPTIONS[_DESCRIPTIONS[name]]
        types = (selection or FrameSelection()).apply(tables)
        return describe(
            tables, commonest_verbs(tables) if verbs is None else verbs, types
        ).to_table()

    frames = selection.apply(tables) if selection else None
    if name == "preferences":
        return class_associations(tables, verbs, frames)
    if name == "frame-synsets":
        return tables.frame_synsets(frames)
    if name == "norms":
        return verb_norms(tables, verbs, frames)
    if name == EXAMPLES.name:
        table = tables.examples(verbs)
        plain = pc.replace_substring(table["text"].cast(pa.string()), "\t", "")
        table = table.set_column(table.column_names.index("text"), "text", plain)
    elif name in LAYOUTS:
        table = tables.read(name, verbs)
    elif verbs is None:
        raise VerbclassesError(f"{name} is too large to derive for all verbs; name some")
    elif name == "synset-preferences":
        return synset_associations(tables, verbs, frames)
    else:
        table = tables.slot_synsets(verbs)
    return select(table, "frame", frames) if "frame" in table.column_names else table
