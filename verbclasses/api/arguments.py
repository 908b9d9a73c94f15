"""The several forms that an argument of the API may take, each brought to one."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from verbclasses.api.keywords import Verbs
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.gold import Gold, read_gold, verbnet_gold
from verbclasses.core.errors import CorpusError, VerbclassesError, some_of
from verbclasses.core.notation import verb_named
from verbclasses.core.reading import DEFAULT_MODEL, Reading, column_names
from verbclasses.core.sheets import StrPath, read_sheet
from verbclasses.lexicon.suggestions import is_only_a_form, with_lemmas

type Inputs = StrPath | Iterable[StrPath]
type Rows = StrPath | Iterable[Sequence[str]]  # a table's file, or its rows

_FILE_OPTIONS = (
    *("verbs", "gold", "pairs", "triples", "clustering", "ids_from"),
    *("cut", "parse_only", "model"),
)

_log = logging.getLogger(__name__)


def read_verbs(verbs: Verbs) -> list[str]:
    if isinstance(verbs, str | os.PathLike):
        verbs = {row.require("verb") for row in read_sheet(verbs, ["verb"])}
    return sorted({verb_named(verb) for verb in verbs})


def rows_of(rows: Rows, *columns: str) -> Iterable[Sequence[str]]:
    if not isinstance(rows, str | os.PathLike):
        return rows
    # Files of pairs usually come with people's ratings.
    return [list(map(row.require, columns)) for row in read_sheet(rows, columns, ["rating"])]


def positive(top: int) -> int:
    if top < 1:
        raise VerbclassesError("top must be 1 or more")
    return top


def reading_of(
    columns: str | Sequence[str] | None = None,
    model: StrPath = DEFAULT_MODEL,
    parse_only: Verbs | None = None,
    **options: Any,
) -> Reading:
    verbs = [] if parse_only is None else read_verbs(parse_only)
    if parse_only is not None and not verbs:
        raise VerbclassesError("--parse-only names no verbs")
    if forms := [verb for verb in verbs if is_only_a_form(verb)]:
        _log.warning(
            "--parse-only takes lemmas, and may find none of: %s", some_of(with_lemmas(forms))
        )
    # Workers may have another working folder.
    model = os.path.abspath(model) if os.path.isdir(model) else os.fspath(model)
    return Reading(columns=[*column_names(columns or ())], model=model, parse_only=verbs, **options)


def gold_of(gold: Gold | StrPath | None, verbs: Sequence[str]) -> Gold:
    if gold is None:
        return verbnet_gold(verbs)
    return gold if isinstance(gold, Mapping) else read_gold(gold)


def clustering_of(clustering: Clustering | StrPath) -> Clustering:
    return clustering if isinstance(clustering, Clustering) else Clustering.read(clustering)


def paths_of(inputs: Inputs) -> list[str]:
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    if not paths:
        raise CorpusError("no input was named")
    return [os.fspath(path) for path in paths]


def list_small_inputs(options: Mapping[str, Any]) -> list[StrPath]:
    """Return the values of those `options` that name a user's table or model to read."""
    values = (options.get(name) for name in _FILE_OPTIONS)
    return [value for value in values if isinstance(value, str | os.PathLike)]
