"""The user's choices of how a corpus is read and how its frames are coded."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass

from verbclasses.core.errors import VerbclassesError

DEFAULT_MODEL = "en_core_web_sm"
FORMAT_NAMES = (
    *("conllu", "conllx", "conllup", "corenlp", "vertical", "penn", "docbin"),
    *("text", "lines", "jsonl", "bnc", "frames"),
)
# The first of each is the default.
CODINGS = {
    "passives": ("undo", "keep"),
    "particles": ("slot", "lemma"),
    "pps": ("all", "arguments"),
}
NAMED_CUTS = "paper", "lexicographer", "fitted"
COLUMN_NAMES = ("id", "form", "lemma", "lempos", "upos", "xpos", "feats", "head", "deprel")
SKIPPED_COLUMN = "_"
_COLUMN_SPELLINGS = {"word": "form", "pos": "xpos", "tag": "xpos", "-": SKIPPED_COLUMN}


@dataclass(frozen=True, kw_only=True)
class Reading:
    format: str | None = None
    encoding: str = "utf-8"
    columns: Sequence[str] = ()
    text_field: str | None = None
    model: str = DEFAULT_MODEL
    parse_only: Sequence[str] = ()  # verbs
    passives: str = "undo"
    particles: str = "slot"
    pps: str = "all"
    examples: bool = True

    def __post_init__(self) -> None:
        for name, choices in {"format": (*FORMAT_NAMES, None), **CODINGS}.items():
            if (given := getattr(self, name)) not in choices:
                allowed = ", ".join(filter(None, choices))
                raise VerbclassesError(f"--{name} is one of {allowed}, not {given!r}")
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError) as error:
            raise VerbclassesError(f"--encoding {self.encoding} is no text encoding") from error

    @property
    def is_utf8(self) -> bool:
        return codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")

    @property
    def recoded(self) -> list[str]:
        """The coding options that are not at their defaults."""
        return [name for name, choices in CODINGS.items() if getattr(self, name) != choices[0]]


def column_names(written: str | Sequence[str]) -> tuple[str, ...]:
    """A vertical's columns, from the way that a person may list them.

    >>> column_names("Word, tag, _, lemma")
    ('form', 'xpos', '_', 'lemma')
    """
    names = written.replace(",", " ").split() if isinstance(written, str) else written
    columns = tuple(_COLUMN_SPELLINGS.get(name.lower(), name.lower()) for name in names)
    for column in columns:
        if column not in (*COLUMN_NAMES, SKIPPED_COLUMN):
            raise VerbclassesError(
                f"--columns takes {', '.join(COLUMN_NAMES)}, and {SKIPPED_COLUMN} for any other "
                f"column; not {column!r}"
            )
        if column != SKIPPED_COLUMN and columns.count(column) > 1:
            raise VerbclassesError(f"--columns names {column} twice")
    if columns and "form" not in columns:
        raise VerbclassesError("--columns must say which column is the form")
    return columns
