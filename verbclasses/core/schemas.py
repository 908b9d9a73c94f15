"""The stored tables, which are the only contract between counting and clustering.

A table is a set of Avro files. One record holds all the rows of one verb (or frame), as nested
maps, because a record for each row would cost more to write than the counting:

    {"verb": "eat", "counts": {"subj:obj": {"obj": {"apple": 3, "pear": 1}}}}
"""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

FORMAT_VERSION = 4
OLDEST_FORMAT = 2
_NAMESPACE = "verbclasses.v3"  # the format in which the Avro schemas last changed

_COLUMNS = {
    "verb": "The verb's lemma, in lower case and percent-escaped.",
    "frame": "A frame type, such as subj:obj:pp.to.",
    "slot": "A nominal slot of the frame: subj, obj, obj2 or pp.<preposition>.",
    "noun": "The slot's head, percent-escaped. A name is pn*<name>.",
    "class": "A class of the cut.",
    "feature": "A kind of mark (voice, speech, tense, conj, gov) or modifier (part, ap, adv).",
    "value": "Its value, such as passive, past, another verb or an adverb.",
    "text": "A sentence, or an excerpt with an ellipsis. A tab stands on each side of the verb.",
    "file": "The first 16 digits of the digest of one of the manifest's inputs.",
    "sentence": "The corpus's id for the sentence or, if it has none, its line.",
    "rank": "Lower is better. 65536 is added for a passive, and 131072 for an excerpt.",
    "count": "Occurrences in the corpus.",
    "weight": "Occurrences, with each head shared equally among its senses.",
}


@dataclass(frozen=True)
class Layout:
    name: str
    doc: str
    columns: tuple[str, ...]  # the keys, then the number; files are sharded on the first

    def avro_schema(self) -> dict[str, Any]:
        first, *keys, number = self.columns
        maps: Any = "long" if pa.types.is_integer(self.number_type) else "double"
        for _ in keys:
            maps = {"type": "map", "values": maps}
        meanings = " ".join(f"{column}: {_COLUMNS[column]}" for column in self.columns[1:])
        return {
            "type": "record",
            "namespace": _NAMESPACE,
            "name": self.name.title().replace("-", ""),
            "doc": self.doc,
            "fields": [
                {"name": first, "doc": _COLUMNS[first], "type": "string"},
                {
                    "name": self.maps_field,
                    "doc": f"{' -> '.join([*keys, number])}. {meanings}",
                    "type": maps,
                },
            ],
        }

    @property
    def maps_field(self) -> str:
        return f"{self.columns[-1]}s"

    @property
    def number_type(self) -> pa.DataType:
        return pa.float64() if self.columns[-1] == "weight" else pa.int64()


VERB_FRAMES = Layout(
    "verb-frames", "How often a verb has each frame type.", ("verb", "frame", "count")
)
SLOT_NOUNS = Layout(
    "slot-nouns",
    "How often each head fills each slot of a verb's frames.",
    ("verb", "frame", "slot", "noun", "count"),
)
VERB_FEATURES = Layout(
    "verb-features",
    "How often a verb bears each mark and modifier.",
    ("verb", "feature", "value", "count"),
)
SLOT_CLASSES = Layout(
    "slot-classes",
    "The heads of a verb's slots, summed into the classes of the cut.",
    ("verb", "frame", "slot", "class", "weight"),
)
FRAME_CLASSES = Layout(
    "frame-classes",
    "The heads of a frame's slots over all verbs, summed into the classes of the cut.",
    ("frame", "slot", "class", "weight"),
)
FRAME_NOUNS = Layout(
    "frame-nouns",
    "How often each head fills each slot of a frame, over all verbs.",
    ("frame", "slot", "noun", "count"),
)
SLOT_TOTALS = Layout(
    "slot-totals",
    "How often each head fills each slot, over all verbs and frames.",
    ("slot", "noun", "count"),
)
EXAMPLES = Layout(
    "examples",
    "A few sentences for each frame of a verb.",
    ("verb", "frame", "text", "file", "sentence", "rank"),
)

LAYOUTS = {
    layout.name: layout
    for layout in (
        VERB_FRAMES,
        SLOT_NOUNS,
        VERB_FEATURES,
        SLOT_CLASSES,
        FRAME_NOUNS,
        FRAME_CLASSES,
        SLOT_TOTALS,
        EXAMPLES,
    )
}
# What a corpus is counted into. The other tables follow from these.
COUNTED = VERB_FRAMES.name, SLOT_NOUNS.name, VERB_FEATURES.name, EXAMPLES.name
# Each table of classes, by the table of nouns that it is ascended from.
ASCENDED = {SLOT_NOUNS.name: SLOT_CLASSES.name, FRAME_NOUNS.name: FRAME_CLASSES.name}
