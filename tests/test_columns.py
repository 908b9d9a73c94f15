"""Keyed tables and their Avro form, against plain Python and plain fastavro."""

import io
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.toy import plain_rows
from verbclasses.core.arrays import true_rows
from verbclasses.core.avro_decoding import decode_records
from verbclasses.core.columns import keyed, sort_by_key, sum_by_key
from verbclasses.core.schemas import SLOT_CLASSES, SLOT_NOUNS, VERB_FRAMES
from verbclasses.core.shards import encode_shard, read_blocks

words = st.text(max_size=2) | st.just("é" * 200)


def rows_of(table):
    return [tuple(row.values()) for row in table.to_pylist()]


def table_of(names, rows):
    return keyed(**dict(zip(names, zip(*rows, strict=True), strict=True)))


def check_round_trip(layout, numbers):
    rows = [(*key, number) for key, number in numbers.items()]
    data = encode_shard(layout, sort_by_key(table_of(layout.columns, rows)))
    assert plain_rows(io.BytesIO(data)) == sorted(rows)
    assert rows_of(decode_records(layout, read_blocks(data, None), None)) == sorted(rows)


@given(st.lists(st.booleans()))
def test_true_rows(mask):
    assert true_rows(np.array(mask, bool)).tolist() == [at for at, bit in enumerate(mask) if bit]


@given(
    st.lists(
        st.lists(st.tuples(words, words, st.integers(1, 2**55)), min_size=1), min_size=1, max_size=3
    )
)
def test_sums_are_exact_and_sorted(parts):
    expected = Counter()
    for verb, frame, count in (row for part in parts for row in part):
        expected[verb, frame] += count
    summed = sum_by_key(pa.concat_tables([table_of(VERB_FRAMES.columns, part) for part in parts]))
    assert rows_of(sort_by_key(summed)) == [
        (*key, count) for key, count in sorted(expected.items())
    ]


def test_keys_too_many_for_one_integer():
    # 2 ** 16 words in each of five columns: packed naively, the first would overflow away.
    numbers = [f"{number:05}" for number in range(2**16)]
    columns = {name: [*numbers, numbers[0]] for name in "bcde"}
    table = keyed(a=[*numbers, numbers[1]], **columns, count=[1] * (2**16 + 1))
    result = sort_by_key(sum_by_key(table))
    assert result["a"].to_pylist() == sorted([*numbers, numbers[1]])


@given(st.dictionaries(st.tuples(words, words), st.integers(1, 2**63 - 1), min_size=1))
def test_counts_read_back_with_fastavro(counts):
    check_round_trip(VERB_FRAMES, counts)


@given(st.dictionaries(st.tuples(*[words] * 4), st.floats(allow_nan=False), min_size=1))
def test_weights_read_back_with_fastavro(weights):
    check_round_trip(SLOT_CLASSES, weights)


@pytest.mark.parametrize("size", [63, 64, 65, 128, 129, 3000])
def test_maps_of_several_blocks(size):
    keys = [("a", f"{at}", "s", "c") for at in range(size)]
    keys += [("b", "f", "s", f"{at}") for at in range(size)] + [("c", "f", "s", "c")]
    check_round_trip(SLOT_CLASSES, {key: at / 7 for at, key in enumerate(keys)})
    check_round_trip(SLOT_NOUNS, {key: at**3 for at, key in enumerate(keys)})
