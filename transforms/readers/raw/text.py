"""Plain text, cut into passages at blank lines and where a sentence surely ends.

Where it is not sure, as after "Mr." or '"Stop!"', the parser decides.

>>> text = b'She opened\\nthe  door. Mr. Lee came in.\\n\\n"Stop!" Ann cried.'
>>> [passage.text for passage in Text().passages(text)]
['She opened the door.', 'Mr. Lee came in.', '"Stop!" Ann cried.']
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from verbclasses.transforms.readers.raw.passages import Passage, Raw, clean
from verbclasses.transforms.readers.records import UNDECODABLE, Fault
from verbclasses.transforms.words.lemmas import is_english

LONGEST_PASSAGE = 5_000  # characters
_FARTHEST_END = 64 << 10  # a text with no sentence end in so many bytes is cut between words

_OPENERS = rb"""(?:["'(\[_]|\xe2\x80[\x98\x9c]){0,3}"""
_CLOSERS = rb"""(?:["')\]_]|\xe2\x80[\x99\x9d]){0,3}"""
# Blocks are cut by these patterns too, from any offset. So each looks only a little way around,
# and never matches because of what it cannot see.
_FULL_STOP = (
    rb"(?:(?<=\s[a-z]{2}\.)(?<!(?:al|cf|dr|mr|ms|no|pp|st|vs)\.)"
    rb"|(?<=\s[a-z]{3}\.)(?<!(?:etc|fig|mrs|viz|vol)\.)"
    rb"|(?<=\s[a-z]{4}\.)|(?<=[a-z]{5}\.)(?<!(?:essrs|pprox)\.)|(?<=\w \.))"
    rb"%b(?=\s{1,999}%b[A-Za-z])" % (_CLOSERS, _OPENERS)
)
_OTHER_STOP = rb"(?<=[!?])(?=\s{1,999}%b[A-Z])" % _OPENERS
_PARAGRAPH = rb"(?<=\n)(?=[^\S\n]{0,999}\n)"
_WRAPPED_ENDS = re.compile(rb"[.!?\n](?:%b|%b|%b)" % (_PARAGRAPH, _FULL_STOP, _OTHER_STOP))
_LINE_ENDS = re.compile(rb"[.!?\n](?:(?<=\n)|%b|%b)" % (_FULL_STOP, _OTHER_STOP))
_WORD_END = re.compile(rb"\S(?=\s)")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-[^\S\n]*\n\s*(\w+)")
_STRETCH = re.compile(rf"(.{{1,{LONGEST_PASSAGE}}})(?: |\Z)")


@dataclass(frozen=True)
class Text(Raw):
    """Its lines may be hard-wrapped."""

    boundary = _WRAPPED_ENDS

    @property
    def name(self) -> str:
        return "text"

    def record_end(self, data: bytes) -> int | None:
        found = self.boundary.search(data, 0, _FARTHEST_END) or _WORD_END.search(
            data, _FARTHEST_END
        )
        return found.end() if found else None

    def passages(self, data: bytes) -> Iterator[Passage | Fault]:
        # The newline lets the patterns see where the first word starts.
        ends = (found.end() - 1 for found in self.boundary.finditer(b"\n" + data))
        for start, stop in pairwise(chain([0], ends, [len(data)])):
            if not (written := data[start:stop].lstrip()):
                continue
            start = stop - len(written)
            try:
                text = clean(_BROKEN_WORD.sub(_mend, written.decode()))
            except UnicodeDecodeError as error:
                yield Fault(start + error.start, UNDECODABLE)
                continue
            for stretch in _STRETCH.finditer(text):
                yield Passage(start + stretch.start(), stretch[1])


@dataclass(frozen=True)
class TextLines(Text):
    """No sentence runs over the end of a line."""

    boundary = _LINE_ENDS

    @property
    def name(self) -> str:
        return "lines"


def _mend(broken: re.Match[str]) -> str:
    """ "o-/pened" was one word, and "well-/known" had its hyphen anyway."""
    whole = broken[1] + broken[2]
    return whole if is_english(whole.lower()) else f"{broken[1]}-{broken[2]}"
