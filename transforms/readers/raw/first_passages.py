"""Parsing takes long, so what would spoil it is looked for in a file's first bytes."""

import re
from itertools import chain, islice

from verbclasses.transforms.readers.format import HEAD_BYTES, Refusal
from verbclasses.transforms.readers.language import require_english
from verbclasses.transforms.readers.raw.passages import Passage, Raw
from verbclasses.transforms.readers.raw.text import Text
from verbclasses.transforms.readers.records import UNDECODABLE

_TAGGED_WORD = re.compile(r"[/_][A-Za-z$]{2,4}\b")
_FIRST_PASSAGES = 100


def check_text(format: Raw, head: bytes, text: str) -> None:
    """`text` is `head` decoded, with U+FFFD for what could not be."""
    # One stray byte among many good letters is damage, and not another encoding.
    bad = text[:-1].count("\ufffd") - head.count("\ufffd".encode())
    if 2 * bad > len(text) - len(text.encode("ascii", "ignore")) or 20 * bad > len(text):
        escaped = head.decode(errors="surrogateescape")
        line = escaped.count("\n", 0, len(re.split("[\udc80-\udcff]", escaped, maxsplit=1)[0])) + 1
        raise Refusal(f"cannot be read at line {line}: {UNDECODABLE}")
    texts = (found.text for found in format.passages(head + b"\n") if isinstance(found, Passage))
    first = list(islice(texts, _FIRST_PASSAGES))
    require_english(chain(first, texts))
    if isinstance(format, Text) and len(head) >= HEAD_BYTES:
        passages = (found for found in format.passages(head) if isinstance(found, Passage))
        if not any(" " in passage.text for passage in passages):
            raise Refusal(
                f"has no sentence of two words or more in its first {HEAD_BYTES >> 10} KB"
            )
    words = " ".join(first).split()
    if 2 * sum(bool(_TAGGED_WORD.search(word)) for word in words) > max(len(words), 6):
        raise Refusal("is tagged text, as in 'door/NN'; save it without the tags")
