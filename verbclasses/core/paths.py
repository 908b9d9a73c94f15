"""Paths as an output directory stores them. It may be shared, so they name no home directory.

>>> encode_path("/srv/verbs/corpus/a.conllu", "/srv/verbs/tables")
'../corpus/a.conllu'
>>> encode_path("/home/someone-else/corpus/a.conllu", "/srv/verbs/tables")
'<home>/corpus/a.conllu'
"""

import os
import re
from functools import lru_cache

_OTHER_HOME = "<home>"
_HOME_LAYOUTS = r"(?:/var|/export|/usr)?/home/[^/]+|/Users/[^/]+|/root"


def abbreviate_homes(text: str) -> str:
    """Return `text` with `~` for this user's home directory, and `<home>` for any other's."""
    pattern = _compile_home_pattern(os.path.expanduser("~"))
    return pattern.sub(lambda match: "~" if match["own"] else _OTHER_HOME, text)


def encode_path(path: str, directory: str) -> str:
    """Return `path` as it is stored in `directory`, which is a URL or a real path.

    It is relative if the two have a parent other than the root in common, unless it would then
    lead into a home directory from outside.
    """
    if not os.path.isabs(path):
        return path
    parent, _, name = path.rpartition("/")
    return f"{_encode_parent(parent or '/', directory, os.environ.get('HOME')).rstrip('/')}/{name}"


def decode_path(stored_path: str, directory: str) -> str:
    """Invert `encode_path`. Another user's home directory stays `<home>`."""
    if stored_path.startswith(("./", "../")) and os.path.isabs(directory):
        return os.path.normpath(os.path.join(directory, stored_path))
    return os.path.expanduser(stored_path) if stored_path.startswith("~/") else stored_path


def resolve_directory(directory: str) -> str:
    """Return the `directory` argument of `encode_path` and `decode_path`."""
    return directory if "://" in directory else os.path.realpath(directory)


@lru_cache(maxsize=1024)
def _encode_parent(parent: str, directory: str, home_variable: str | None) -> str:
    """`home_variable` is only part of the cache key."""
    home = _compile_home_pattern(os.path.expanduser("~")).match(parent)
    common = os.path.commonpath([parent, directory]) if os.path.isabs(directory) else "/"
    if home and len(common) < home.end():
        return abbreviate_homes(home[0]) + parent[home.end() :]
    if common == "/":
        return parent
    relative = os.path.relpath(parent, directory)
    # The prefix keeps a subdirectory that is named `~` apart from the home directory.
    return relative if relative.split("/")[0] in (".", "..") else f"./{relative}"


@lru_cache(maxsize=1)
def _compile_home_pattern(home: str) -> re.Pattern[str]:
    spellings = {path.rstrip("/") for path in (home, os.path.realpath(home))} - {""}
    own = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![^\s'\"(])(?:(?P<own>{own})|{_HOME_LAYOUTS})(?=/|$)")
