"""A cut: a few named classes, each made of the synsets at which the ascent stops."""

import logging
import re

import numpy as np

from verbclasses.core import bundled
from verbclasses.core.columns import codes_of
from verbclasses.core.errors import VerbclassesError, some_of
from verbclasses.core.reading import NAMED_CUTS
from verbclasses.core.sheets import StrPath, read_sheet
from verbclasses.core.taxonomy import Taxonomy

type Cut = dict[str, list[str]]

PAPER, LEXICOGRAPHER, FITTED = NAMED_CUTS

_log = logging.getLogger(__name__)


def read_cut(source: StrPath | None, taxonomy: Taxonomy) -> Cut:
    """A cut by its name, or from a file's columns `class` and `synset`. None is the paper's."""
    if source == FITTED:
        raise VerbclassesError(
            "a fitted cut is made from the counts: give --cut fitted to run, cluster or export"
        )
    if source == LEXICOGRAPHER:
        return _lexicographer_cut(taxonomy)
    return _listed_cut(None if source == PAPER else source, taxonomy)


def _lexicographer_cut(taxonomy: Taxonomy) -> Cut:
    """A path stops where it is about to leave a file, so each synset gets its own file."""
    files, links = taxonomy.files, taxonomy.parents.tocoo()
    is_top = np.diff(taxonomy.parents.indptr) == 0
    is_top[links.row[codes_of(files)[links.row] != codes_of(files)[links.col]]] = True
    tops = files.filter(is_top).to_pylist(), taxonomy.synsets.filter(is_top).to_pylist()
    cut: Cut = {}
    for file, synset in sorted(zip(*tops, strict=True)):
        cut.setdefault(file, []).append(synset)
    return cut


def _listed_cut(path: StrPath | None, taxonomy: Taxonomy) -> Cut:
    owners: dict[str, str] = {}
    for row in read_sheet(bundled.PAPER_CUT if path is None else path, ["class", "synset"]):
        name = row.label("class")
        for synset in re.split(r"[,;\s]+", row.require("synset").lower().strip(",;")):
            if owners.setdefault(synset, name) != name:
                raise row.error(f"{synset} is in both {owners[synset]} and {name}")

    missing = [
        synset for synset, at in zip(owners, taxonomy.find(owners), strict=True) if at is None
    ]
    lacks = f"{taxonomy.name} has no synset {some_of(missing)}"
    if missing and path:
        raise VerbclassesError(f"{path}: {lacks}")
    if len(missing) == len(owners):
        raise VerbclassesError(f"{lacks}, nor any other of the paper's classes; give a --cut")
    if missing:
        _log.warning("%s: %d of the default cut's synsets are left out", lacks, len(missing))

    cut: Cut = {}
    for synset in sorted(owners.keys() - missing, key=lambda synset: (owners[synset], synset)):
        cut.setdefault(owners[synset], []).append(synset)
    return cut
