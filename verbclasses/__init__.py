"""Subcategorisation frames, selectional preferences and verb classes from an English corpus.

The names below are imported on first use: the command line's help and Beam's workers need none.
"""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

# Beam says this as it is imported, of a service that we do not use.
logging.getLogger().addFilter(lambda record: not str(record.msg).startswith("apitools not found"))

if TYPE_CHECKING:
    from verbclasses.api.classes import classify, cluster, evaluate, replicate
    from verbclasses.api.comparing import diff
    from verbclasses.api.corpus import frames, parse, tokens
    from verbclasses.api.counting import Outcome, count, dry_run, merge
    from verbclasses.api.lookup import compare, matrix, profile, profiles
    from verbclasses.api.opening import open_tables
    from verbclasses.api.queries import export, plausibility, similar, similarity
    from verbclasses.api.reporting import report
    from verbclasses.api.runs import run
    from verbclasses.clustering.clusters import Clustering
    from verbclasses.clustering.measures import Scores
    from verbclasses.core.errors import (
        BusyError,
        CorpusError,
        JobError,
        TablesError,
        UnknownVerbError,
        VerbclassesError,
    )
    from verbclasses.core.tables import Tables
    from verbclasses.lexicon.entries import Comparison, Profile
    from verbclasses.lexicon.matrices import Matrix
else:
    _EXPORTS = {
        "api.classes": "classify cluster evaluate replicate",
        "api.comparing": "diff",
        "api.corpus": "frames parse tokens",
        "api.counting": "Outcome count dry_run merge",
        "api.lookup": "compare matrix profile profiles",
        "api.opening": "open_tables",
        "api.queries": "export plausibility similar similarity",
        "api.reporting": "report",
        "api.runs": "run",
        "clustering.clusters": "Clustering",
        "clustering.measures": "Scores",
        "core.errors": "BusyError CorpusError JobError TablesError "
        "UnknownVerbError VerbclassesError",
        "core.tables": "Tables",
        "lexicon.entries": "Comparison Profile",
        "lexicon.matrices": "Matrix",
    }

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names.split():
                return getattr(import_module(f"verbclasses.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "BusyError",
    "Clustering",
    "Comparison",
    "CorpusError",
    "JobError",
    "Matrix",
    "Outcome",
    "Profile",
    "Scores",
    "Tables",
    "TablesError",
    "UnknownVerbError",
    "VerbclassesError",
    "classify",
    "cluster",
    "compare",
    "count",
    "diff",
    "dry_run",
    "evaluate",
    "export",
    "frames",
    "matrix",
    "merge",
    "open_tables",
    "parse",
    "plausibility",
    "profile",
    "profiles",
    "replicate",
    "report",
    "run",
    "similar",
    "similarity",
    "tokens",
]
