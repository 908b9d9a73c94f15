"""The functions of the Python API that make verb classes, place verbs in them, and score them."""

import logging
import os
from dataclasses import replace

import pyarrow as pa

from verbclasses.api.arguments import clustering_of, gold_of, positive, read_verbs
from verbclasses.api.keywords import Verbs
from verbclasses.api.opening import open_tables
from verbclasses.clustering.baseline import nearest_neighbour_share
from verbclasses.clustering.classifier import classify_verbs
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.continuity import with_ids_of
from verbclasses.clustering.descriptions import FrameSelection
from verbclasses.clustering.gold import Gold
from verbclasses.clustering.measures import Scores, score
from verbclasses.clustering.methods import SPECTRAL, Method, cluster_verbs, commonest_verbs
from verbclasses.clustering.noun_classes import on_chosen_cut
from verbclasses.clustering.paper import replicate_paper
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core import bundled
from verbclasses.core.errors import some_of
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables

_log = logging.getLogger(__name__)


def cluster(
    tables: Tables | StrPath,
    verbs: Verbs | None = None,
    *,
    method: str = SPECTRAL,
    features: str | None = None,
    clusters: int | None = None,
    max_size: int | None = None,
    seed: int = 0,
    cut: StrPath | None = None,
    frame_types: int | None = None,
    min_frame_count: int | None = None,
    ids_from: Clustering | StrPath | None = None,
) -> Clustering:
    """Clusters `verbs`, or all with enough evidence. The paper's methods keep its settings."""
    how = Method.of(
        method,
        frame_types,
        min_frame_count,
        features=features,
        clusters=clusters,
        max_size=max_size,
        seed=seed,
    )
    tables = open_tables(tables)
    # After --parse-only, other verbs were counted only where they stood near a listed one.
    listed = list(tables.manifest.settings.parse_only) if tables.manifest.partial else []
    chosen = (listed or None) if verbs is None else read_verbs(verbs)
    earlier = clustering_of(Clustering({}, []) if ids_from is None else ids_from)
    found = cluster_verbs(on_chosen_cut(tables, cut), chosen, how)
    given = {"clusters": clusters, "max-size": max_size, "cut": cut and os.path.basename(cut)}
    given |= {"frame-types": frame_types, "min-frame-count": min_frame_count}
    options = {"method": method, "features": how.chosen_features, "seed": seed, **given}
    stated = {name: str(value) for name, value in options.items() if value is not None}
    return with_ids_of(earlier, replace(found, options=stated))


def classify(
    tables: Tables | StrPath, verbs: Verbs, gold: Gold | StrPath | None = None, *, top: int = 3
) -> pa.Table:
    """Ranks the classes of `gold`, or VerbNet: `verb rank class score verdict members evidence`."""
    asked, classes = read_verbs(verbs), gold_of(bundled.VERBNET if gold is None else gold, ())
    if members := [verb for verb in asked if verb in classes]:
        _log.warning("Listed in the classes, but placed as if new: %s", some_of(members))
    return classify_verbs(space_of(open_tables(tables), ALL), asked, classes, positive(top))


def evaluate(
    clustering: Clustering | StrPath,
    gold: Gold | StrPath | None = None,
    tables: Tables | StrPath | None = None,
    *,
    frame_types: int | None = None,
    min_frame_count: int | None = None,
) -> Scores:
    """Scores against gold classes, or VerbNet. The nearest-neighbour baseline needs `tables`."""
    clustering = clustering_of(clustering)
    classes = gold_of(gold, clustering.verbs)
    if tables is None:
        return score(clustering, classes)
    selection = FrameSelection.of(frame_types, min_frame_count)
    return score(
        clustering, classes, nearest_neighbour_share(open_tables(tables), classes, selection)
    )


def replicate(
    tables: Tables | StrPath, gold: StrPath | None = None, *, seed: int = 0
) -> dict[tuple[str, str], Scores]:
    """The paper's four runs, by (method, features): on the gold's verbs, or the commonest 200."""
    tables = open_tables(tables)
    classes = gold_of(gold, commonest_verbs(tables))
    return replicate_paper(tables, list(classes), classes, FrameSelection(), seed)
