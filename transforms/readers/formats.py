"""The one place that chooses a corpus format.

A file's format is read off its name and its first bytes, once, so every block of the file is read
the same way. The content decides where it can, since `.txt` and `.conll` files hold anything.
"""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from verbclasses.core.notation import SLOT_ORDER
from verbclasses.core.reading import Reading
from verbclasses.transforms.readers.docbin import detect_docbin
from verbclasses.transforms.readers.format import HEAD_BYTES, Format, Refusal
from verbclasses.transforms.readers.frame_tokens import FrameTokens
from verbclasses.transforms.readers.penn.reader import examine_penn, opens_with_tree
from verbclasses.transforms.readers.raw.bnc import Bnc
from verbclasses.transforms.readers.raw.first_passages import check_text
from verbclasses.transforms.readers.raw.json_lines import JsonLines, find_field
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.readers.raw.text import Text, TextLines
from verbclasses.transforms.readers.rows import conllu, first_rows
from verbclasses.transforms.readers.rows.tabular import MARKUP

# What each extension suggests.
EXTENSIONS = {
    **dict.fromkeys([".conllu", ".conll", ".conllx"], "conllu"),
    **dict.fromkeys([".conllup", ".cupt"], "conllup"),
    **dict.fromkeys([".ptb", ".mrg", ".penn", ".tree", ".trees"], "penn"),
    **dict.fromkeys([".vrt", ".vert"], "vertical"),
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".xml": "bnc",
    ".spacy": "docbin",
    ".frames": "frames",
}
# A file with such a name is never handed to the parser, unless --format or --columns says so.
PARSED = ("conllu", "conllup", "penn", "frames")

_FIRST_LINES = 100
_CONTENT = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
_FRAME_TOKEN = re.compile(
    rf"[ \t]*\S+([ \t]+(({'|'.join(SLOT_ORDER)})(\*\S+)?|\+\S+))+\s*$", re.IGNORECASE
)
_CELLS = re.compile(r"[^\t ]+\t[^\t ]+(\t|\s*$)")
_SPACED_ROW = re.compile(r"\d+( +\S+){4,8} +\d+ +[a-zA-Z:]+( +\S+){0,2}\s*$")
_BNC = re.compile(r"<(bnc|bncDoc)[\s>]|<w\s[^<>]{0,99}\bc5=")
_JSON_DOCUMENT = re.compile(r'\s*(\[\s*[{"]|\{[ \r]*\n\s*")')


@dataclass(frozen=True)
class Empty(conllu.Conllu):
    @property
    def name(self) -> str:
        return "empty"


class OtherMarkup(Refusal):
    """Corpora often come with a file of statistics or metadata."""


def detect_format(extension: str, head: bytes, reading: Reading) -> Format:
    """For a file that begins with `head`, in UTF-8."""
    suggested = EXTENSIONS.get(extension)
    if (reading.format or suggested) == "docbin":
        return detect_docbin(head)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("is UTF-16, from line 1; add --encoding utf-16")
    if 100 * head.count(b"\0", 0, 4096) > min(len(head), 4096):
        raise Refusal("is not text, or is in another encoding; see --encoding")
    if b"\r" in head and head.count(b"\r") > 2 * head.count(b"\n"):
        raise Refusal("ends its lines with CR alone; save it with LF or CRLF")
    text = head.decode("utf-8-sig", errors="replace")
    # A Markdown heading is text, but in other formats it is a comment.
    has_content = not text.isspace() if suggested == "text" else _CONTENT.search(text)
    if not (text and has_content) and len(head) < HEAD_BYTES:
        return Empty()
    format = _EXAMINERS[reading.format or _guess(suggested, text, reading)](text, reading)
    if isinstance(format, Raw):
        check_text(format, head, text)
    return format


def _guess(suggested: str | None, head: str, reading: Reading) -> str:
    if first_rows.DECLARED_COLUMNS.search(head, 0, 4096):
        return "conllup"
    # In a mixed folder, --columns is not meant for the CoNLL files.
    if suggested == "conllu" and (layout := first_rows.standard_layout(head)):
        return layout
    lines = [match[0][:500] for match in islice(_CONTENT.finditer(head), _FIRST_LINES)]
    rows = [line for line in lines if not re.match(MARKUP, line)]
    has_markup = len(rows) < len(lines) or (lines and lines[0].startswith("<"))

    def mostly(pattern: re.Pattern[str], among: list[str] = lines) -> bool:
        return 2 * sum(bool(pattern.match(line)) for line in among) >= max(len(among), 1)

    may_be_vertical = reading.columns or has_markup or suggested == "vertical"
    if not may_be_vertical and (layout := first_rows.standard_layout(head)):
        return layout
    if mostly(_FRAME_TOKEN):
        return "frames"
    if suggested == "penn" or opens_with_tree(head):
        return "penn"
    if suggested in PARSED and not (reading.columns and suggested == "conllu"):
        return suggested
    if _BNC.search(head):
        return "bnc"
    is_listed = has_markup and mostly(re.compile(r"[^\s<]+\s*$"), rows)
    if mostly(_CELLS, rows) or is_listed or suggested in ("vertical", "conllu"):
        return "vertical"
    if mostly(_SPACED_ROW):
        return "conllu"
    if suggested != "text" and _JSON_DOCUMENT.match(head):
        raise OtherMarkup("is one JSON document; save it as JSON Lines, with one object a line")
    if suggested == "jsonl" or mostly(re.compile(r'\s*\{\s*"'), lines[:1]):
        return "jsonl"
    if suggested == "bnc" or (has_markup and head.lstrip()[:1] == "<" and suggested != "text"):
        raise OtherMarkup("is markup, but neither BNC XML nor a vertical; save its text as .txt")
    return "text"


def _examine_frames(head: str, reading: Reading) -> Format:
    if reading.recoded:
        raise Refusal(f"holds frame tokens, which --{reading.recoded[0]} can no longer change")
    return FrameTokens()


_EXAMINERS: dict[str, Callable[[str, Reading], Format]] = {
    "conllu": lambda head, _: first_rows.examine_conllu(head),
    "conllx": lambda head, _: first_rows.examine_conllu(head),
    "conllup": lambda head, _: first_rows.examine_conllu_plus(head),
    "corenlp": lambda head, _: first_rows.examine_corenlp(head),
    "vertical": lambda head, reading: first_rows.examine_vertical(head, tuple(reading.columns)),
    "penn": lambda head, _: examine_penn(head),
    "text": lambda head, _: Text(),
    "lines": lambda head, _: TextLines(),
    "jsonl": lambda head, reading: JsonLines(field=find_field(head.encode(), reading.text_field)),
    "bnc": lambda head, _: Bnc(),
    "frames": _examine_frames,
}
