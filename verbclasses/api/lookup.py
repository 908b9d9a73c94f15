"""The functions of the Python API that look verbs up."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from verbclasses.api.arguments import clustering_of, positive, read_verbs
from verbclasses.api.keywords import Verbs
from verbclasses.api.opening import open_tables
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.descriptions import by_frequency
from verbclasses.clustering.similarity import Likeness, likeness_of
from verbclasses.clustering.space.usage import usage_of
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.notation import verb_named
from verbclasses.core.schemas import VERB_FRAMES
from verbclasses.core.sheets import StrPath
from verbclasses.core.tables import Tables
from verbclasses.lexicon.contrasts import contrast
from verbclasses.lexicon.entries import Comparison, Profile
from verbclasses.lexicon.matrices import Matrix, matrix_of
from verbclasses.lexicon.profiles import describe_verbs
from verbclasses.lexicon.suggestions import is_overshadowed, lemma_of, unknown_verb

_log = logging.getLogger(__name__)


def profile(
    tables: Tables | StrPath,
    verb: str,
    *,
    clustering: Clustering | StrPath | None = None,
    top: int = 10,
) -> Profile:
    """What `show` prints. Raises `UnknownVerbError`, which has `suggestions`."""
    return _describe(open_tables(tables), [verb_named(verb)], clustering, top)[0][0]


def profiles(
    tables: Tables | StrPath,
    verbs: Verbs | None = None,
    *,
    clustering: Clustering | StrPath | None = None,
    top: int = 10,
) -> dict[str, Profile]:
    """Many at once, which is far quicker. By default, the verbs that `cluster` would take."""
    tables = open_tables(tables)
    chosen = space_of(tables, ALL).well_attested() if verbs is None else read_verbs(verbs)
    return {found.verb: found for found in _describe(tables, chosen, clustering, top)[0]}


def compare(
    tables: Tables | StrPath,
    verb: str,
    other: str,
    *,
    clustering: Clustering | StrPath | None = None,
    top: int = 5,
) -> Comparison:
    """What two verbs share, and what sets them apart."""
    tables, verbs = open_tables(tables), [verb_named(verb), verb_named(other)]
    if verbs[0] == verbs[1]:
        raise VerbclassesError("name two different verbs")
    (first, second), likeness = _describe(tables, verbs, clustering, top)
    pair = first, second
    return Comparison(pair, likeness.score(*verbs), *contrast(tables, pair, top))


def matrix(tables: Tables | StrPath, name: str, verbs: Verbs | None = None) -> Matrix:
    """A table with a row for each verb, as a SciPy matrix; or `vectors`."""
    tables, chosen = open_tables(tables), None if verbs is None else read_verbs(verbs)
    return matrix_of(tables, name, chosen)


def _describe(
    tables: Tables, verbs: Sequence[str], clustering: Clustering | StrPath | None, top: int
) -> tuple[list[Profile], Likeness]:
    positive(top)
    _check_known(tables, verbs)
    clusters = Clustering.of_run(tables) if clustering is None else clustering_of(clustering)
    with ThreadPoolExecutor() as pool:
        likeness = pool.submit(likeness_of, tables, may_build=False).result
        return describe_verbs(tables, verbs, likeness, clusters, top), likeness()


def _check_known(tables: Tables, verbs: Sequence[str]) -> None:
    rows = tables.read(VERB_FRAMES.name, [*verbs, *map(lemma_of, verbs)])
    tokens = by_frequency(rows, "verb")
    for verb in verbs:
        if verb not in tokens:
            raise unknown_verb(verb, usage_of(tables).tokens)
        if len(verbs) <= 2 and is_overshadowed(verb, tokens):
            _log.warning("%r is also a form of %s, which is far commoner.", verb, lemma_of(verb))
