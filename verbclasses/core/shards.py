"""One Avro file of a table, and how a verb is found without reading the rest.

A verb's file is chosen by its checksum. Inside, records are sorted, and the file's header lists
the first key of each Avro block, so only the blocks that are asked for get decoded.
"""

import io
import json
import zlib
from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import Any

import deflate
import fastavro
import numpy as np
import pyarrow as pa

from verbclasses.core.arrays import places_in_runs, run_starts
from verbclasses.core.avro_encoding import encode_long, encode_records, join_from
from verbclasses.core.columns import codes_of, column_of, take_rows
from verbclasses.core.schemas import Layout

_BLOCK_ROWS = 16384
_BLOCK_RECORDS = 128  # decoding walks all blocks side by side, but each record by record
_COMPRESSION_LEVEL = 3
_INDEX = "verbclasses.block_keys"
_SYNC_MARKER = b"\xffverbclasses\xfe\xfd\xfc\xfb"  # fixed, so that equal tables are equal files
_BLOCK = fastavro.parse_schema(
    {
        "type": "record",
        "name": "Block",
        "fields": [
            {"name": "records", "type": "long"},
            {"name": "data", "type": "bytes"},
            {"name": "sync", "type": {"type": "fixed", "name": "Sync", "size": len(_SYNC_MARKER)}},
        ],
    }
)


def shard_of(key: str, shards: int) -> int:
    # Not hash(), which differs between processes.
    return zlib.crc32(key.encode()) % shards


def split_into_shards(table: pa.Table, shards: int) -> Iterator[tuple[int, pa.Table]]:
    """The non-empty shards of a table, by its first column. Largest first: runners deal in turn."""
    keys = column_of(table, table.column_names[0])
    numbers = [shard_of(key, shards) for key in keys.dictionary.to_pylist()]
    of_row = np.array(numbers, np.min_scalar_type(shards)).take(codes_of(keys))
    order = np.argsort(of_row, kind="stable")
    sizes = np.bincount(of_row)
    rows = np.split(order, sizes.cumsum())
    for shard in np.argsort(-sizes)[: np.count_nonzero(sizes)].tolist():
        yield shard, take_rows(table, rows[shard])


def encode_shard(layout: Layout, table: pa.Table) -> bytes:
    """`table` is sorted by key, has at least one row, and has each key once."""
    records, rows = encode_records(table)
    # A long record gets a block to itself; short ones share one.
    is_long = np.diff(rows, append=len(table)) >= _BLOCK_ROWS
    stretch = rows // _BLOCK_ROWS
    firsts = run_starts([stretch, is_long, places_in_runs(stretch) // _BLOCK_RECORDS])
    first_keys = column_of(table, layout.columns[0]).take(rows[firsts]).to_pylist()

    file = io.BytesIO()
    fastavro.writer(
        file,
        layout.avro_schema(),
        [],
        codec="deflate",
        sync_marker=_SYNC_MARKER,
        metadata={_INDEX: json.dumps(first_keys)},
    )
    sizes = np.diff(firsts, append=len(records)).tolist()
    for size, block in zip(sizes, join_from(records, firsts), strict=True):
        # libdeflate is both quicker and tighter than the zlib that fastavro would call.
        data = deflate.deflate_compress(block.as_buffer(), _COMPRESSION_LEVEL)
        file.writelines([encode_long(size), encode_long(len(data)), data, _SYNC_MARKER])
    return file.getvalue()


def read_blocks(data: bytes, keys: Collection[str] | None) -> list[bytes]:
    """A file's decompressed blocks: those that may hold one of `keys`, or all."""
    file = io.BytesIO(data)
    header: Any = fastavro.block_reader(file)
    first_keys = json.loads(header.metadata[_INDEX])
    wanted = None if keys is None else {bisect_right(first_keys, key) - 1 for key in keys}
    blocks = []
    # fastavro would decompress the blocks that it passes over too.
    for at in range(len(first_keys)):
        block: Any = fastavro.schemaless_reader(file, _BLOCK)
        if wanted is None or at in wanted:
            blocks.append(zlib.decompress(block["data"], -zlib.MAX_WBITS))
    return blocks
