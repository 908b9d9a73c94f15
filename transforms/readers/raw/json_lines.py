"""JSON Lines: one object a line, with a text in one of its fields."""

import codecs
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from verbclasses.transforms.readers.format import LINE_END, Refusal
from verbclasses.transforms.readers.raw.passages import Passage, Raw
from verbclasses.transforms.readers.raw.text import Text
from verbclasses.transforms.readers.records import UNDECODABLE, Fault

_USUAL_FIELDS = ("text", "content", "contents", "body", "sentence")
_MAX_VALUES = 2_000_000  # each takes about 60 bytes of memory once it is decoded
_MIN_BYTES_PER_COMMA = 32  # in prose


@dataclass(frozen=True)
class JsonLines(Raw):
    field: str = "text"

    boundary = LINE_END
    longest_record = 256 << 20

    @property
    def name(self) -> str:
        return "jsonl"

    def passages(self, data: bytes) -> Iterator[Passage | Fault]:
        for offset, record in _records(data):
            if isinstance(record, Fault):
                yield record
                continue
            text = record.get(self.field, 0) if isinstance(record, dict) else record
            if not isinstance(text, str | None):
                yield Fault(offset, f"no text in the field {self.field!r}")
                continue
            # A lone surrogate is half an emoji. Offsets stay within the line, and so unique.
            for passage in Text().passages((text or "").encode(errors="ignore")):
                yield replace(passage, offset=offset + passage.offset)


def find_field(head: bytes, chosen: str | None) -> str:
    """The field that was chosen, or that has a usual name, or the only one with text."""
    records = (record for _, record in _records(head))
    objects = [record for record in records if isinstance(record, dict)]
    fields = [*{name: 0 for found in objects for name in found if isinstance(found[name], str)}]
    if not objects:  # the first line is longer than `head`, or the lines are bare strings
        return chosen or _USUAL_FIELDS[0]
    for wanted in [chosen] if chosen else _USUAL_FIELDS:
        if named := [name for name in fields if name.lower() == wanted.lower()]:
            return wanted if wanted in named else named[0]
    if len(fields) == 1 and not chosen:
        return fields[0]
    listed = ", ".join(repr(name[:40]) for name in fields[:10]) or "none"
    raise Refusal(
        f"has no field named {chosen or _USUAL_FIELDS[0]!r}; say which holds the text with "
        f"--text-field. Its fields with text are: {listed}"
    )


def _has_too_many_values(line: bytes) -> bool:
    """Return whether the commas and brackets of `line` are too many, and too dense for prose."""
    limit = max(_MAX_VALUES, len(line) // _MIN_BYTES_PER_COMMA)
    return len(line) > limit and sum(map(line.count, (b",", b"[", b"{"))) > limit


def _records(data: bytes) -> Iterator[tuple[int, Any]]:
    offset = 0
    for line in io.BytesIO(data):
        if _has_too_many_values(line):
            raise Refusal(f"has a line that is over the limit of {_MAX_VALUES:,} JSON values")
        if not line.removeprefix(codecs.BOM_UTF8).isspace():
            try:
                record = json.loads(line.decode("utf-8-sig"), strict=False)
            except UnicodeDecodeError:
                record = Fault(offset, UNDECODABLE)
            except ValueError, RecursionError:
                record = Fault(offset, "not one JSON object")
            yield offset, record
        offset += len(line)
