"""Tables as TSV or CSV that is safe to open in a spreadsheet or print on a terminal."""

import io
import re
from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from verbclasses.core.columns import column_of, map_words
from verbclasses.core.notation import percent_encode
from verbclasses.core.printing import BIDI_CONTROLS

# A spreadsheet would run a cell that starts like a formula, and take a quote for quoting.
_UNSAFE_IN_PROSE = rf"^\s*[=+\-@]|[\x00-\x1f\x7f-\x9f{BIDI_CONTROLS}]"
_UNSAFE = f'{_UNSAFE_IN_PROSE}|"'
_PROSE = "text"  # sentences are for reading, so their quotes are quoted and not escaped
_QUOTE = "\x01"  # stands in for one, since Arrow would quote every cell or none
_TSV = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
_CSV = pyarrow.csv.WriteOptions(include_header=False)


def as_tsv(table: pa.Table, header: bool = True) -> Iterator[bytes]:
    for lines in _encode_rows(table, header, _TSV):
        yield lines.replace(_QUOTE.encode(), b'"')


def as_csv(table: pa.Table, header: bool = True) -> Iterator[bytes]:
    """Yield the cells of `as_tsv`, separated by commas, with every string quoted."""
    return _encode_rows(table, header, _CSV)


def _encode_rows(
    table: pa.Table, header: bool, options: pyarrow.csv.WriteOptions
) -> Iterator[bytes]:
    if header:
        yield options.delimiter.join(table.column_names).encode() + b"\n"
    safe = [_safe(name, column_of(table, name), options is _TSV) for name in table.column_names]
    for batch in pa.table(safe, names=table.column_names).to_batches(1 << 16):
        lines = io.BytesIO()
        pyarrow.csv.write_csv(batch, lines, options)
        yield lines.getvalue()


def _safe(name: str, column: pa.Array, quote_prose: bool) -> pa.Array:
    if pa.types.is_primitive(column.type):
        return column
    unsafe = _UNSAFE_IN_PROSE if name == _PROSE else _UNSAFE
    safe = map_words(column.dictionary_encode(), partial(re.sub, unsafe, percent_encode), unsafe)
    return _quoted(safe.dictionary).take(safe.indices) if quote_prose and name == _PROSE else safe


def _quoted(texts: pa.StringArray) -> pa.StringArray:
    has_quote = pc.match_substring(texts, '"')
    doubled = pc.replace_substring(texts.filter(has_quote), '"', 2 * _QUOTE)
    return pc.replace_with_mask(
        texts, has_quote, pc.binary_join_element_wise(_QUOTE, doubled, _QUOTE, "")
    )
