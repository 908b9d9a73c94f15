"""The Python API's `report`."""

import json
import logging
import os
from dataclasses import replace
from typing import Any

from verbclasses.api.arguments import clustering_of, gold_of
from verbclasses.api.classes import cluster, evaluate
from verbclasses.api.opening import open_tables
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.diagnosis import Assessment
from verbclasses.clustering.gold import Gold
from verbclasses.clustering.similarity import likeness_of
from verbclasses.clustering.space.usage import usage_of
from verbclasses.core.errors import VerbclassesError, some_of
from verbclasses.core.manifest import GOLD_FILE
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables
from verbclasses.page.render import render_report

_log = logging.getLogger(__name__)


def report(
    tables: Tables | StrPath,
    *,
    clustering: Clustering | StrPath | None = None,
    gold: Gold | StrPath | None = None,
    examples: bool = True,
) -> str:
    """Return the page, as HTML. `clustering` and `gold` default to those that `run` used.

    Tables that `run` did not publish get the default method's clusters, and VerbNet.
    """
    tables = open_tables(tables)
    if clustering is None:
        clustering = Clustering.of_run(tables) or cluster(tables)
    clustering = _within(clustering_of(clustering), tables)
    if gold is None and GOLD_FILE in tables.manifest.attachments:
        stored = json.loads(tables.read_file(GOLD_FILE))
        name, classes = stored["name"], stored["classes"]
    else:
        name, classes = gold_name(gold), gold_of(gold, clustering.verbs)
    selection = {
        option.replace("-", "_"): int(value)
        for option, value in clustering.options.items()
        if option in ("frame-types", "min-frame-count")
    }
    assessment = assess(tables, clustering, name, classes, **selection)
    likeness = likeness_of(tables, may_build=True)
    return render_report(tables, clustering, likeness, assessment, examples).decode()


def assess(
    tables: Tables, clustering: Clustering, name: str, gold: Gold, **frames: Any
) -> Assessment | None:
    """None if `gold` is empty."""
    if not gold:
        return None
    return Assessment(name, clustering, gold, evaluate(clustering, gold, tables, **frames))


def gold_name(gold: Gold | StrPath | None) -> str:
    if isinstance(gold, str | os.PathLike):
        return os.path.basename(gold)
    return "VerbNet" if gold is None else "the given classes"


def encode_gold(name: str, gold: Gold) -> bytes:
    """Return the content of the run's `gold.json`, from which `report` scores again."""
    classes = {verb: dict(weights) for verb, weights in gold.items()}
    return json.dumps({"name": name, "classes": classes}).encode()


def _within(clustering: Clustering, tables: Tables) -> Clustering:
    """A user's own table may place verbs that these tables lack."""
    known = usage_of(tables).tokens
    if known.keys().isdisjoint(clustering.verbs) and clustering.verbs:
        raise VerbclassesError(f"none of the verbs is in the tables: {some_of(clustering.verbs)}")
    absent = set().union(*clustering.clusters.values()) - known.keys()
    if absent:
        _log.warning("Not in the corpus, so left out: %s", some_of(sorted(absent)))
    clusters = {
        name: kept
        for name, verbs in clustering.clusters.items()
        if (kept := {verb: weight for verb, weight in verbs.items() if verb in known})
    }
    return replace(clustering, clusters=clusters, left_out=sorted({*clustering.left_out, *absent}))
