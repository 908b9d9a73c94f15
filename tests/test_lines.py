"""Finding lines and fields by their bits, against `bytes.split`."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from verbclasses.transforms.readers.lines import Lines

# Lengths on both sides of a 56-bit window and a 64-bit word, and over several.
fields = st.integers(0, 9) | st.integers(53, 66) | st.integers(100, 300)
blocks = st.lists(st.lists(fields, min_size=1, max_size=12), min_size=1, max_size=8)


@given(blocks)
def test_fields_are_counted_and_found(lengths):
    rows = [b"\t".join(b"x" * length for length in row) for row in lengths]
    lines = Lines(b"\n".join(rows) + b"\n")
    assert lines.strings(lines.start, lines.stop).cast("binary").to_pylist() == rows
    assert lines.fields.tolist() == [len(row) for row in lengths]

    wide = np.flatnonzero(lines.fields > 4)
    fourth, second = lines.last_tabs(wide, 4, 2)
    assert lines.strings(fourth + 1, second).to_pylist() == [
        b"\t".join(rows[at].split(b"\t")[-4:-2]).decode() for at in wide
    ]


LINE_PARTS = st.sampled_from(
    [b" ", b"\t", b"\r", b"a", b"\xef\xbb\xbf", b"\xef", b"\xc3\xa9", b"\xff"]
)


@given(st.lists(st.lists(LINE_PARTS, max_size=4).map(b"".join), min_size=1))
def test_blank_and_undecodable_lines(rows):
    lines = Lines(b"\n".join(rows) + b"\n")
    assert lines.blank().tolist() == [not row.removeprefix(b"\xef\xbb\xbf").strip() for row in rows]
    invalid = [index for index, row in enumerate(rows) if "\ufffd" in row.decode(errors="replace")]
    assert lines.undecodable == invalid


def test_a_block_larger_than_the_part_scanned_at_a_time():
    lines = Lines(b"1\tab\tc\n" * 100_000)
    [tabs] = lines.last_tabs(np.arange(100_000), 1)
    assert tabs.tolist() == list(range(4, 700_000, 7))
    assert set(lines.fields.tolist()) == {3}


@given(st.lists(st.text("0123456789-.x", max_size=9), min_size=1))
def test_first_numbers(texts):
    lines = Lines("".join(f"{text}\t7\n" for text in texts).encode())
    values, ends = lines.first_numbers(np.arange(len(texts)))
    for text, value, length in zip(texts, values, ends - lines.start, strict=True):
        if text.isdigit() and len(text) <= 7:
            assert (value, length) == (int(text), len(text))
        else:
            assert value == -1
