"""The frame rules: one frame token for each main verb of a token table.

The rules run on whole columns. `clauses` finds the main verbs and their voice, `arguments` their
surface subjects, objects and PPs, `complements` their clauses, and `slots` what all those become.
This module puts words to them. `docs/method.md` shows each rule on an example.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbclasses.core import notation
from verbclasses.core.arrays import Ints
from verbclasses.core.columns import coded, codes_of
from verbclasses.core.reading import Reading
from verbclasses.transforms.frames.clauses import Clauses
from verbclasses.transforms.frames.complements import find_complements
from verbclasses.transforms.frames.compounds import whole_nouns
from verbclasses.transforms.frames.marks import find_marks
from verbclasses.transforms.frames.quotations import Quotations
from verbclasses.transforms.frames.slots import Slots, find_slots
from verbclasses.transforms.readers.frame_table import FrameTable, escaped
from verbclasses.transforms.readers.token_table import Tag, TokenTable


def extract_frames(tokens: TokenTable, coding: Reading) -> tuple[FrameTable, Quotations]:
    clauses = Clauses(tokens)
    complements = find_complements(clauses)
    slots = find_slots(clauses, complements, coding)
    verbs = _verbs(clauses, coding)
    frames = FrameTable.ordered(
        escaped(*verbs),
        pa.table({"token": slots.verb, "label": slots.label, "head": _heads(tokens, slots)}),
        find_marks(clauses, complements.quoted, *verbs),
    )
    return frames, Quotations(clauses, slots)


def _verbs(clauses: Clauses, coding: Reading) -> tuple[Ints, pa.StringArray]:
    """The main verbs' names: codes, and their words."""
    tokens = clauses.tokens
    codes = tokens.lemma[clauses.verbs]
    if coding.particles == "slot":
        return codes, tokens.words
    phrasal = np.flatnonzero(clauses.particle[clauses.verbs])
    verbs = clauses.verbs[phrasal]
    parts = (tokens.words.take(tokens.lemma[rows]) for rows in (verbs, clauses.particle[verbs]))
    codes[phrasal] = len(tokens.words) + np.arange(len(phrasal))
    return codes, pa.concat_arrays([tokens.words, pc.binary_join_element_wise(*parts, "_")])


def _heads(tokens: TokenTable, slots: Slots) -> pa.DictionaryArray:
    words = escaped(*whole_nouns(tokens, slots.head, slots.is_nominal))
    names = pc.binary_join_element_wise(notation.NAME_PREFIX, words.dictionary, "")
    is_name = tokens.has_tag(slots.head, Tag.NAME) & slots.is_nominal
    return coded(
        codes_of(words) + is_name * len(names), pa.concat_arrays([words.dictionary, names])
    )
