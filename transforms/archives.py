"""Saved work lies in zip files, whose checksums show damage. What is damaged is done again."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from verbclasses.transforms.files import read_bytes, write_bytes


def write_archive(path: str, members: Mapping[str, bytes], compress: bool = False) -> None:
    file = io.BytesIO()
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(file, "w", method, compresslevel=3) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    write_bytes(path, file.getvalue())


def read_archive(path: str, *names: str) -> list[bytes] | None:
    """None unless all these members are there, and sound."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            return [archive.read(name) for name in names]
    except OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error:
        return None
