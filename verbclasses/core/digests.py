"""Names for content. XXH3 is quick, and guards against accidents, not against forgers."""

import hashlib
import json
import re

import xxhash

CHECKSUM_PLACEHOLDER = "0" * 32
_CHECKSUM = re.compile(rb'checksum"?:? "?([0-9a-f]{32})')
_HEADER_BYTES = 200  # within which a file states its checksum


def digest(value: object) -> str:
    """Of anything that JSON can hold.

    >>> digest({"a": 1, "b": 2}) == digest({"b": 2, "a": 1}) != digest({"a": 2, "b": 1})
    True
    """
    return xxhash.xxh3_128_hexdigest(json.dumps(value, sort_keys=True).encode())


def digest_file(path: str) -> str:
    """Of a local file, as `xxh128sum` prints it."""
    with open(path, "rb", buffering=0) as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


def embed_checksum(data: bytes) -> bytes:
    """Return `data` with the value after the first `checksum` replaced by a digest of the rest.

    >>> signed = embed_checksum(f"checksum {CHECKSUM_PLACEHOLDER} text".encode())
    >>> has_valid_checksum(signed), has_valid_checksum(signed.replace(b"text", b"test"))
    (True, False)
    """
    match = _CHECKSUM.search(data, 0, _HEADER_BYTES)
    if not match:
        raise ValueError(f"data has no checksum field in its first {_HEADER_BYTES} bytes")
    before, after = data[: match.start(1)], data[match.end(1) :]
    return before + xxhash.xxh3_128_hexdigest(before + after).encode() + after


def has_valid_checksum(data: bytes) -> bool:
    return bool(_CHECKSUM.search(data, 0, _HEADER_BYTES)) and embed_checksum(data) == data
