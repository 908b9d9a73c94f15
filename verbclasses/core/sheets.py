"""The one reader of users' small tables: verb lists, gold classes, clusters and cuts.

It takes them as spreadsheets save them: tabs, commas or semicolons, quotes, a byte-order mark,
empty rows and columns, a title above the header, columns in any order, or no header at all.
It also reads every format that `--output` writes: compressed files, and Parquet.
"""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike, fspath

from verbclasses.core.compression import READ_ERRORS, wrap_codec
from verbclasses.core.errors import VerbclassesError

type StrPath = str | PathLike[str]

type _Cells = tuple[int, list[str]]  # a row's line number and cells

LARGEST_SHEET = 256 << 20
MAX_LINES = 1_100_000  # a spreadsheet has at most 1,048,576 rows
MAX_ROW_BYTES = 1 << 20
MAX_VERBS = 100_000  # distinct spellings in the column `verb`
_PARQUET_SIGNATURE = b"PAR1"
_SAMPLE_ROWS = 1000  # from which the separator of a table with no header is chosen
_SEPARATORS = "\t,;"
_HEADER_ROWS = 20  # how far down the header may be


@dataclass(frozen=True, slots=True)
class Row:
    path: str
    line: int
    cells: dict[str, str]
    spellings: dict[str, str]  # of the sheet's labels, shared by its rows

    def __getitem__(self, column: str) -> str:
        """The cell's text; empty if the sheet has no such column."""
        return self.cells.get(column, "")

    def require(self, column: str) -> str:
        if not self[column]:
            raise self.error(f"no {column}")
        return self[column]

    def label(self, column: str) -> str:
        """A class or cluster name, in the letter case that the sheet first gave it."""
        return self.spellings.setdefault(self.require(column).casefold(), self[column])

    def weight(self, column: str) -> float:
        """A number from 0 up, with a point or a comma for decimals; 1 if the cell is empty."""
        with suppress(ValueError):
            if 0 <= (weight := float(self[column].replace(",", ".") or 1)) < math.inf:
                return weight
        raise self.error(f"the {column} {self[column]!r} is not a number from 0 up")

    def error(self, reason: str) -> VerbclassesError:
        return VerbclassesError(f"{self.path}, line {self.line}: {reason}")


def read_sheet(
    path: StrPath, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """Yield the rows below the header that names `columns`. With no header, columns come in order.

    Raise VerbclassesError if the file is no such table, or is over one of the limits above.
    """
    path, requested = fspath(path), [*columns, *optional]
    data = _read_content(path)
    if data.startswith(_PARQUET_SIGNATURE):
        data = _convert_parquet(path, data, requested)
    _check_size(path, len(data), max(data.count(b"\n"), data.count(b"\r")))

    samples = {}
    for separator in _SEPARATORS:
        rows = _split(path, data, separator)
        samples[separator] = list(islice(rows, _HEADER_ROWS))
        for index, (_, cells) in enumerate(samples[separator]):
            names = [_column_name(cell, requested) for cell in cells]
            if set(columns) <= set(names):
                if twice := [name for name in requested if names.count(name) > 1]:
                    raise VerbclassesError(f"{path} has two {twice[0]!r} columns")
                return _rows(path, chain(samples[separator][index + 1 :], rows), names, requested)

    def count_split_rows(separator: str) -> int:
        sample = islice(_split(path, data, separator), _SAMPLE_ROWS)
        return sum(len(cells) > 1 for _, cells in sample)

    separator = max(_SEPARATORS, key=count_split_rows)
    rows = _split(path, data, separator)
    filled = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})

    def drop_empty_columns(row: _Cells) -> _Cells:
        line, cells = row
        return line, [cells[index] for index in filled if index < len(cells)]

    for _, cells in map(drop_empty_columns, samples[separator][:1]):
        # A header that names only some columns, or others, must not be taken for data.
        is_misnamed = any(_column_name(cell, requested) in requested for cell in cells)
        if is_misnamed or not len(columns) <= len(filled) <= len(requested):
            raise VerbclassesError(
                f"{path} needs a header with the column{'s' * (len(columns) > 1)} "
                f"{' and '.join(map(repr, columns))}, but begins with {cells[:6]}"
            )
    return _rows(path, map(drop_empty_columns, _split(path, data, separator)), requested, requested)


def _read_content(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = wrap_codec(file, path).read(LARGEST_SHEET + 1)
    except READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise VerbclassesError(f"cannot read {path}: {reason}") from error
    _check_size(path, len(data), 0)
    return data


def _check_size(path: str, byte_count: int, line_count: int) -> None:
    if byte_count > LARGEST_SHEET:
        raise VerbclassesError(f"{path} is over the limit of {LARGEST_SHEET >> 20} MB")
    if line_count > MAX_LINES:
        raise VerbclassesError(f"{path} has {line_count:,} lines, over the limit of {MAX_LINES:,}")


def _convert_parquet(path: str, data: bytes, requested: Sequence[str]) -> bytes:
    """Return the `requested` columns as CSV; or, if there is none, the header alone."""
    import pyarrow as pa
    import pyarrow.csv
    import pyarrow.parquet

    text = io.BytesIO()
    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        byte_count = sum(group.total_byte_size for group in groups)
        _check_size(path, byte_count, file.metadata.num_rows)
        names = [
            name for name in file.schema_arrow.names if _column_name(name, requested) in requested
        ]
        if not names:
            return ",".join(file.schema_arrow.names).encode() + b",\n"
        # One long string may stand for every row, so a batch must have few.
        row_count = max(1, min(_SAMPLE_ROWS, LARGEST_SHEET // max(byte_count, 1)))
        for index, batch in enumerate(file.iter_batches(row_count, columns=names)):
            pyarrow.csv.write_csv(batch, text, pyarrow.csv.WriteOptions(include_header=index == 0))
            _check_size(path, text.tell(), 0)
    except (pa.ArrowException, OSError) as error:
        raise VerbclassesError(f"cannot read {path} as Parquet: {error}") from error
    return text.getvalue()


def _split(path: str, data: bytes, separator: str) -> Iterator[_Cells]:
    """Yield the rows that are neither empty nor comments."""
    row_size = 0

    def read_lines() -> Iterator[str]:
        nonlocal row_size
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="surrogateescape")
        while line := text.readline(MAX_ROW_BYTES + 1):
            if (row_size := row_size + len(line)) > MAX_ROW_BYTES:
                raise csv.Error(f"a row is over the limit of {MAX_ROW_BYTES >> 20} MB")
            if not line.isascii():
                line.encode()  # raises for a byte that was not UTF-8
                line = unicodedata.normalize("NFKC", line)
            yield line

    reader = csv.reader(read_lines(), delimiter=separator, skipinitialspace=True)
    try:
        for written in reader:
            row_size, cells = 0, list(map(str.strip, written))
            if any(cells) and not cells[0].startswith("# "):
                yield reader.line_num, cells
    except UnicodeEncodeError as error:
        line = reader.line_num + 1
        raise VerbclassesError(f"{path}, line {line}: not UTF-8; save it as UTF-8 text") from error
    except csv.Error as error:
        raise VerbclassesError(f"{path} is not a table: {error}") from error


def _column_name(cell: str, requested: Sequence[str]) -> str:
    name = cell.lower()
    return next((column for column in requested if name in (f"{column}s", f"{column}es")), name)


def _rows(
    path: str, rows: Iterable[_Cells], names: Sequence[str], requested: Sequence[str]
) -> Iterator[Row]:
    has_rows = False
    spellings: dict[str, str] = {}
    verbs: set[str] = set()
    indices = [(name, index) for index, name in enumerate(names) if name in requested]
    for line, cells in rows:
        known = {name: cells[index] for name, index in indices if index < len(cells)}
        row = Row(path, line, known, spellings)
        if any(cells[len(names) :]):
            raise row.error(f"{len(cells)} cells, but the header has {len(names)}")
        if any("\n" in cell for cell in known.values()):
            raise row.error("a cell runs over several lines; is a quotation mark left open?")
        # Tables that were pasted together repeat their header.
        if any(_column_name(cell, requested) != name for name, cell in known.items()):
            has_rows = True
            verbs.add(row["verb"])
            if len(verbs) > MAX_VERBS:
                raise VerbclassesError(f"{path} is over the limit of {MAX_VERBS:,} distinct verbs")
            yield row
    if not has_rows:
        raise VerbclassesError(f"{path} has no rows")
