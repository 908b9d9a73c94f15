"""Text for a terminal."""

import re
from collections.abc import Sequence

# Characters that reverse the direction of the text around them, as part of a character class.
BIDI_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_ACTIVE = re.compile(rf"[\x00-\x09\x0b-\x1f\x7f-\x9f{BIDI_CONTROLS}]")  # all but the newline
_WIDEST_PADDED = 60


def inert(text: str) -> str:
    """File names and corpus text must not drive the terminal.

    >>> print(inert("\\x1b[31mred"))
    \\x1b[31mred
    """
    return _ACTIVE.sub(lambda match: repr(match[0])[1:-1], text)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [min(max(map(len, column)), _WIDEST_PADDED) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows]
