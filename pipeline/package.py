"""The running copy of verbclasses as a wheel, for workers that do not have it.

It is packed from the imported files, so a checkout and an installed copy give the same wheel, and
neither needs `setup.py`, a build tool or a network.
"""

import base64
import hashlib
import zipfile
import zlib
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from verbclasses.core.digests import digest

# In a checkout these lie side by side.
_PACKAGES = (
    "verbclasses",
    "verbclasses.pipeline",
    "verbclasses.transforms",
    "verbclasses.clustering",
)
_DATA = ("py.typed", "core/data/*", "page/assets/*")
_FIELDS = ("Name", "Version", "Requires-Python", "Requires-Dist", "Provides-Extra")
_TAG = "py3-none-any"


def build_wheel(folder: Path) -> Path:
    installed = distribution("verbclasses")
    stem = f"verbclasses-{installed.version}"
    fields = [
        f"{name}: {value}\n" for name in _FIELDS for value in installed.metadata.get_all(name, [])
    ]
    about = {
        "METADATA": "Metadata-Version: 2.1\n" + "".join(fields),
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {_TAG}\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
    }
    files = _sources() | {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_sha256(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()

    path = folder / f"{stem}-{_TAG}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return path


def source_digest() -> str:
    """Tells two states of the code and its data apart, though they have one version number."""
    return digest({name: zlib.crc32(data) for name, data in _sources().items()})


def _sources() -> dict[str, bytes]:
    sources = {}
    for package in _PACKAGES:
        root = Path(import_module(package).__path__[0])
        for path in [*root.rglob("*.py"), *(path for kind in _DATA for path in root.glob(kind))]:
            name = f"{package.replace('.', '/')}/{path.relative_to(root).as_posix()}"
            sources[name] = path.read_bytes()
    return dict(sorted(sources.items()))


def _sha256(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
