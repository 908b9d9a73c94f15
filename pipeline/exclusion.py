"""Keeps what runs have written out of the corpus."""

import os
import re
from functools import cache

from verbclasses.core.files import TEMPORARY_SUFFIX
from verbclasses.pipeline.own_files import EDITED_FILE, OWN_FOLDER, TOP_FILE
from verbclasses.transforms.files import is_local

_OWN_FOLDER = re.compile(f"(^|/)({OWN_FOLDER})(/|$)")
_TOP_FILE = re.compile(f"{TOP_FILE}({TEMPORARY_SUFFIX})?|{EDITED_FILE}")


class Exclusion:
    def __init__(self, output: str | None) -> None:
        self._resolve = cache(_resolve)
        self._output = output and _resolve(output)

    def is_output(self, folder: str) -> bool:
        return self._resolve(folder) == self._output

    def is_own(self, path: str) -> bool:
        """Whether a run wrote it, in this output or in any other's folders."""
        if _OWN_FOLDER.search(path):
            return True
        folder, name = os.path.split(path)
        return bool(_TOP_FILE.fullmatch(name)) and self.is_output(folder)

    def is_replaced(self, path: str) -> bool:
        """Return whether a later run may replace or delete `path`."""
        return self.is_own(path) and not re.fullmatch(EDITED_FILE, os.path.basename(path))

    def hides(self, path: str, input: str) -> bool:
        """Whether the file lies in the output, though the input that matched it does not."""
        return self._holds(os.path.dirname(path)) and not self._holds(input)

    def _holds(self, path: str) -> bool:
        return bool(self._output and self._resolve(path).startswith(self._output))


def _resolve(folder: str) -> str:
    return os.path.join(os.path.realpath(folder) if is_local(folder) else folder, "")
