"""The paper's notation for frame tokens and frame types.

A frame token is a verb, its slots and its marks: `give subj*pn*mary obj*book pp*to*he +passive`.
Here a slot is a *label* (`subj`, `pp.to`) and a *head* (`pn*mary`, `he`, or empty when unknown).
The frame type is the labels alone, `subj:obj:pp.to`.

Words are escaped once, on reading, and stay escaped in tokens and tables:

>>> escape("hot dog"), escape("100%"), escape("pn")
('hot%20dog', '100%25', '%70n')
>>> parse_slot("pp*to*pn*Paris")
('pp.to', 'pn*paris')
>>> slot_names("subj:obj:obj:pp.in:pp.in:adv")
('subj', 'obj', 'obj2', 'pp.in')
"""

import re
import unicodedata
from urllib.parse import unquote

from verbclasses.core.errors import VerbclassesError

NAME_PREFIX = "pn*"
PP_PREFIX = "pp."
SECOND_OBJECT = "obj2"
CLAUSE_LABELS = ("to", "inf", "ger", "that", "wh", "sent")
MODIFIER_LABELS = ("part", "ap", "adv")
SLOT_ORDER = ("subj", "obj", "part", "ap", "pp", *CLAUSE_LABELS, "adv")
_SLOT_SPELLINGS = {"subject": "subj", "nsubj": "subj", "object": "obj", "dobj": "obj"}

# Marks with no value, as (feature, value). Any other mark is written `+feature*value`.
PASSIVE = ("voice", "passive")
VOICES = ("active", "passive")
QUOTE = ("speech", "quote")
PLAIN_MARKS = {"+passive": PASSIVE, "+quote": QUOTE}

# Control characters are escaped too, so that no word can drive a terminal.
_SPECIAL = re.compile(r"[%*\s\x00-\x1f\x7f-\x9f]|^\+|^p(?=n$)")
# Found in every word that `escape` changes, and in few others. Columns are screened with it.
MAY_NEED_ESCAPING = "[^a-z0-9-]|^pn$"


def percent_encode(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode())


def escape(word: str) -> str:
    """A word as it stands in tokens and tables: composed, lower-case and escaped."""
    return _SPECIAL.sub(percent_encode, unicodedata.normalize("NFC", word.lower()))


def normalise(word: str) -> str:
    """`escape`, for a word that may be escaped already."""
    return escape(unquote(word))


def verb_named(written: str) -> str:
    """A verb's name in the tables, from the way that a person may write it.

    >>> verb_named("Pick up"), verb_named("to tell")
    ('pick_up', 'tell')
    """
    words = written.lower().split()
    return normalise("_".join(words[1:] if len(words) > 1 and words[0] == "to" else words))


def pp_label(preposition: str) -> str:
    # A colon would split the frame type.
    return PP_PREFIX + preposition.replace(":", "%3A")


def is_nominal(label: str) -> bool:
    return label in ("subj", "obj") or label.startswith(PP_PREFIX)


def nominal_slot(written: str) -> str:
    """A slot's name in the tables, from the way that a person may write it.

    >>> nominal_slot("Object"), nominal_slot("pp.out of")
    ('obj', 'pp.out_of')
    """
    slot = _SLOT_SPELLINGS.get(written.lower(), written.lower().replace(" ", "_"))
    if not is_nominal(slot) and slot != SECOND_OBJECT:
        raise VerbclassesError(f"a slot is subj, obj, obj2 or pp.<preposition>, not {written!r}")
    return slot


def slot_rank(label: str) -> tuple[int, str]:
    """Sort key for the order of slots in a frame."""
    return SLOT_ORDER.index(label.partition(".")[0]), label


def slot_names(frame: str) -> tuple[str, ...]:
    """The distinct nominal slots of a frame type, as the tables name them."""
    labels = [label for label in frame.split(":") if is_nominal(label)]
    if labels.count("obj") > 1:
        labels[labels.index("obj") + 1] = SECOND_OBJECT
    return tuple(dict.fromkeys(labels))


def parse_slot(item: str) -> tuple[str, str]:
    """The label and head of a written slot. Raises ValueError if it is not one."""
    label, *words = item.lower().split("*")
    if label not in SLOT_ORDER or "" in words or (label == "pp" and not words):
        raise ValueError(f"{item!r} is not a slot")
    if label == "pp":
        label = pp_label(normalise(words.pop(0)))
    match words:
        case []:
            return label, ""
        case [word]:
            return label, normalise(word)
        case ["pn", name]:
            return label, NAME_PREFIX + normalise(name)
    raise ValueError(f"{item!r} has more than one head")


def parse_mark(item: str) -> tuple[str, str]:
    """The feature and value of a written mark. Raises ValueError if it is not one."""
    if plain := PLAIN_MARKS.get(item.lower()):
        return plain
    if written := re.fullmatch(r"\+([a-z]+)\*([^*]+)", item.lower()):
        return written[1], normalise(written[2])
    raise ValueError(f"{item!r} is not a mark")
