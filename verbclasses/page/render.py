"""Fills the template. The same tables and clusters always give the same bytes."""

import base64
import hashlib
import json
import posixpath
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import jinja2

from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.diagnosis import (
    SHUFFLES,
    Assessment,
    verdicts,
)
from verbclasses.clustering.similarity import Likeness
from verbclasses.clustering.space.usage import usage_of
from verbclasses.core.examples import printable_path
from verbclasses.core.printing import inert
from verbclasses.core.tables import Tables
from verbclasses.core.top_files import add_report_header
from verbclasses.lexicon.profiles import describe_verbs
from verbclasses.page.contents import Contents, noun_name, readable
from verbclasses.page.labels import label_clusters

_FOLDER = Path(__file__).with_name("assets")
_SCRIPTS = "dom.js", "entry.js", "heat.js", "map.js", "views.js"
_TOP = 10
_FILES_LISTED = 200


def render_report(
    tables: Tables,
    clustering: Clustering,
    likeness: Likeness,
    assessment: Assessment | None,
    examples: bool = True,
) -> bytes:
    """`clustering` places only verbs that the tables have."""
    manifest, usage = tables.manifest, usage_of(tables)
    verbs = [verb for verb in clustering.verbs if verb in usage.tokens]
    files = _short_names([printable_path(file.path) for file in manifest.inputs])
    contents = Contents(files if examples else {})
    profiles = describe_verbs(tables, verbs, lambda: likeness, clustering, _TOP)
    data = contents.of(profiles, usage, likeness)
    style = (_FOLDER / "report.css").read_text("utf-8")
    script = "\n".join((_FOLDER / name).read_text("utf-8") for name in _SCRIPTS)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_escape_controls,
    )
    environment.filters.update(
        readable=readable, noun=noun_name, number="{:,}".format, hash=_content_hash
    )
    page = environment.get_template("report.html.jinja").render(
        manifest=manifest,
        files=list(zip(files.values(), manifest.inputs[:_FILES_LISTED], strict=False)),
        fingerprint=manifest.fingerprint,
        tokens=usage.tokens,
        verbs=verbs,
        clustering=clustering,
        labels=label_clusters(usage, clustering),
        assessment=assessment,
        chance=assessment and assessment.chance,
        verdicts=assessment and verdicts(clustering, assessment.gold),
        mates=assessment and assessment.mates,
        shuffles=SHUFFLES,
        has_examples=contents.has_examples,
        style=style,
        script=script,
        # Nothing but "<" can end a script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    body = page.encode(errors="backslashreplace")
    return add_report_header(body, manifest, contents.has_examples, examples)


def _short_names(paths: Sequence[str]) -> dict[str, str]:
    """Without the folders that they all lie in, which are no reader's business."""
    # Local and remote inputs have no folder in common, so each kind is taken by itself.
    names: dict[str, str] = {}
    for _, same_kind in groupby(paths, lambda path: path.rpartition("://")[0]):
        folders = {path: path.rpartition("/")[0] for path in same_kind}
        shared = posixpath.commonpath(list(folders.values()))
        names |= {path: posixpath.relpath(path, shared or "/") for path in folders}
    return names


def _escape_controls(value: object) -> object:
    """Return a template's value, escaped if it is plain text and not markup of our own."""
    return inert(value) if type(value) is str else value


def _content_hash(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
