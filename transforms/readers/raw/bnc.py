"""The XML edition of the British National Corpus: `<s>` sentences of `<w>` and `<c>` tokens.

Each sentence is parsed as XML by itself. So a file can be cut between any two, one bad sentence
spoils no other, and no document type is ever read: an entity that it declares is just undefined.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from verbclasses.transforms.readers.raw.passages import Passage, Raw, split_sentence
from verbclasses.transforms.readers.records import UNDECODABLE, Fault

_ELEMENT = re.compile(
    rb"<!--.*?(?P<comment>-->|\Z)"
    rb"|<teiHeader\b.*?(?P<header></teiHeader\s*>|\Z)"
    rb"|<s(?=[\s>]).*?(?P<sentence></s\s*>|(?=<s[\s>])|\Z)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Bnc(Raw):
    boundary = re.compile(rb"</s>")
    cost = 64
    stands_alone = True  # or a truncated file would swallow the start of the next

    @property
    def name(self) -> str:
        return "bnc"

    def passages(self, data: bytes) -> Iterator[Passage | Fault]:
        for found in _ELEMENT.finditer(data):
            if found.lastgroup == "sentence":
                yield _sentence(found.start(), found[0])
            elif found.lastgroup and not found[found.lastgroup]:
                yield Fault(found.start(), f"a {found.lastgroup} that never ends")


def _sentence(offset: int, written: bytes) -> Passage | Fault:
    try:
        # An empty `<s/>` is matched together with what follows it.
        if written.partition(b">")[0].endswith(b"/"):
            return split_sentence(offset, [])
        sentence = ElementTree.fromstring(written.decode())
    except UnicodeDecodeError as error:
        return Fault(offset + error.start, UNDECODABLE)
    except ElementTree.ParseError as error:
        return Fault(offset, f"bad XML: {str(error).partition(':')[0]}")
    tokens = (element for element in sentence.iter() if element.tag in ("w", "c"))
    words = [token.text or "" for token in tokens]
    return split_sentence(offset, words, sentence.get("n", ""))
