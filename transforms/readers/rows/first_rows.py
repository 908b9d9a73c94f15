"""What the first rows of a file with one word a line say about it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched, chain, islice, repeat
from operator import itemgetter

from verbclasses.core.reading import COLUMN_NAMES
from verbclasses.transforms.readers.format import BLANK_LINE, Format, Refusal
from verbclasses.transforms.readers.labels.choice import choose_scheme, is_decided
from verbclasses.transforms.readers.language import require_english
from verbclasses.transforms.readers.rows import conllu
from verbclasses.transforms.readers.rows.sentences import wrong_columns
from verbclasses.transforms.readers.rows.tabular import (
    MARKUP,
    SENTENCE_TAG,
    ParsedRows,
    UnparsedRows,
)
from verbclasses.transforms.readers.tags import is_known_tag

CORENLP = ("id", "form", "lemma", "xpos", "_", "head", "deprel")
DECLARED_COLUMNS = re.compile(r"^#\s*global\.columns\s*=(.*)", re.MULTILINE)
_ROW = re.compile(rf"^(?!# |#[^\t\n]*$|{MARKUP})[^\S\n]*\S.*", re.MULTILINE)
_FIRST_ROWS = 250
_ROWS_AT_A_TIME = 64
_FEWEST_KNOWN_TAGS = 0.8
_REPARSE = "To have spaCy parse its words, add --format vertical and --columns with no head"


class _BadParse(Refusal):
    """The words themselves are fine."""


def _rows_of(head: str) -> Iterator[list[str]]:
    return (line[0].rstrip(" \r").split("\t") for line in _ROW.finditer(head))


def standard_layout(head: str) -> str | None:
    """The format in whose columns any of the first rows is a word."""
    for name, columns in ("conllu", conllu.COLUMNS), ("corenlp", CORENLP):
        at = columns.index("head")
        for row in islice(_rows_of(head), _FIRST_ROWS):
            if (
                len(row) == len(columns)
                and row[0].isdigit()
                and (row[at].isdigit() or row[at] == "_")
            ):
                return name
    return None


def examine_conllu(head: str) -> Format:
    scheme = _examine_layout(head, conllu.COLUMNS, len(conllu.COLUMNS))
    return conllu.Conllu(conllu.PARTIAL_MARK.decode() in head, scheme)


def examine_corenlp(head: str) -> Format:
    scheme = _examine_layout(head, CORENLP, len(CORENLP))
    return ParsedRows(kind="corenlp", columns=CORENLP, width=len(CORENLP), scheme=scheme)


def examine_conllu_plus(head: str) -> Format:
    if not (declared := DECLARED_COLUMNS.search(head)):
        raise Refusal("has no '# global.columns' line, as CoNLL-U Plus must")
    columns = tuple(name if name in COLUMN_NAMES else "_" for name in declared[1].lower().split())
    if columns == conllu.COLUMNS:
        return examine_conllu(head)
    if missing := [name.upper() for name in ("form", "head", "deprel") if name not in columns]:
        raise Refusal(f"has no {' or '.join(missing)} among its global.columns. {_REPARSE}")
    scheme = _examine_layout(head, columns, len(columns))
    return ParsedRows(kind="conllup", columns=columns, width=len(columns), scheme=scheme)


def examine_vertical(head: str, columns: tuple[str, ...]) -> Format:
    rows = list(islice(_rows_of(head), _FIRST_ROWS))
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 1
    if not columns and width > 1:
        first = " | ".join(next(row for row in rows if len(row) == width))[:200]
        raise Refusal(
            f"is a vertical with {width} columns; name them with --columns, as in "
            f"--columns form,xpos,lemma,id,head,deprel. Its first row is {first!r}"
        )
    columns = columns or ("form",)
    if rows and len(columns) > width:
        raise Refusal(f"has {wrong_columns(width, len(columns))} by --columns")

    def forms() -> Iterator[str]:
        return (row[columns.index("form")] for row in _rows_of(head) if len(row) >= len(columns))

    is_divided = BLANK_LINE.search(head.strip().encode()) or re.search(SENTENCE_TAG, head, re.M)
    if not is_divided and "." in [*forms()][:-1]:
        raise Refusal("has no <s> tags or blank lines between its sentences")
    if "head" in columns and "deprel" in columns:
        scheme = _examine_layout(head, columns, width)
        return ParsedRows(columns=columns, width=width, scheme=scheme)
    require_english(forms())
    return UnparsedRows(columns=columns)


def _examine_layout(head: str, columns: Sequence[str], width: int) -> str:
    first = next(_rows_of(head), None)
    if first and not any(len(row) == width for row in _rows_of(head)):
        shown = "\t".join(first)[:40]
        raise Refusal(
            f"has no parse that can be read: its first row, {shown!r}, has "
            f"{wrong_columns(len(first), width)}"
        )
    try:
        return examine_rows(head, columns, width)
    except _BadParse as refusal:
        raise Refusal(f"{refusal}. {_REPARSE}") from refusal


def examine_rows(head: str, columns: Sequence[str], width: int) -> str:
    """The name of the rows' scheme. Reads until their labels leave no doubt."""
    remaining = (row for row in _rows_of(head) if len(row) == width)
    if "id" in columns:  # ranges of words and empty nodes have no labels
        at = columns.index("id")
        remaining = (row for row in remaining if "-" not in row[at] and "." not in row[at])
    rows: list[list[str]] = []
    labels: Counter[str] = Counter()
    for more in batched(remaining, _ROWS_AT_A_TIME, strict=False):
        rows += more
        labels.update(map(itemgetter(columns.index("deprel")), more))
        if is_decided(labels):
            break

    def column(name: str) -> Iterator[str]:
        if name not in columns:
            return repeat("_", len(rows))
        return map(itemgetter(columns.index(name)), rows)

    def lacks(*names: str) -> bool:
        return bool(rows) and all(cell == "_" for name in names for cell in column(name))

    if lacks("form", "lemma"):
        raise Refusal("has no words: its FORM and LEMMA columns are empty")
    spelt = itemgetter(columns.index("lemma" if lacks("form") else "form"))
    require_english(map(spelt, chain(rows, remaining)))
    if lacks("head") or lacks("deprel"):
        raise _BadParse("has no dependency parse: its HEAD or DEPREL column is empty")
    if lacks("upos", "xpos"):
        raise _BadParse("has no tags: its UPOS and XPOS columns are empty")
    try:
        scheme = choose_scheme(labels)
    except Refusal as refusal:
        raise _BadParse(refusal) from refusal
    tags = Counter(zip(column("upos"), column("xpos"), strict=True))
    unknown = {pair: n for pair, n in tags.items() if not is_known_tag("\t".join([*pair, "_"]))}
    if sum(unknown.values()) > (1 - _FEWEST_KNOWN_TAGS) * len(rows):
        examples = ", ".join(repr(max(pair, key="_".__ne__)[:20]) for pair in [*unknown][:5])
        raise _BadParse(f"has tags that are neither universal nor Penn's, such as {examples}")
    return scheme
