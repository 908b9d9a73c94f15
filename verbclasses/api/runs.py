"""The Python API's `run`: counting, clustering, scoring and the report, published as one."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Unpack

from verbclasses.api.arguments import Inputs, gold_of, list_small_inputs, read_verbs
from verbclasses.api.classes import cluster
from verbclasses.api.counting import Outcome, job_of, publish
from verbclasses.api.keywords import CountOptions, RunOptions, Verbs
from verbclasses.api.reporting import assess, encode_gold, gold_name
from verbclasses.clustering.clusters import Clustering
from verbclasses.clustering.continuity import match_clusters, moved_verbs
from verbclasses.clustering.diagnosis import Assessment
from verbclasses.clustering.gold import Gold, by_class
from verbclasses.clustering.methods import Method
from verbclasses.clustering.similarity import Likeness
from verbclasses.clustering.space.vectors import space_of
from verbclasses.clustering.space.views import ALL
from verbclasses.core.cut import FITTED
from verbclasses.core.digests import digest
from verbclasses.core.manifest import CLUSTERS_FILE, GOLD_FILE, REPORT_FILE, VECTORS_FILE
from verbclasses.core.sheets import StrPath
from verbclasses.core.summary import ClusterChanges, ProgressCallback
from verbclasses.core.tables import Tables
from verbclasses.core.top_files import are_report_examples_disabled
from verbclasses.page.render import render_report

if TYPE_CHECKING:
    from verbclasses.pipeline.publish import Run


def run(
    inputs: Inputs | None,
    output: StrPath,
    *,
    verbs: Verbs | None = None,
    gold: Gold | StrPath | None = None,
    progress: ProgressCallback | None = None,
    fork: bool = False,
    **options: Unpack[RunOptions],
) -> Outcome:
    """Counts, clusters and evaluates. Tables, clusters and report are published together."""
    from verbclasses.pipeline.package import source_digest
    from verbclasses.pipeline.publish import new_run

    # A mistake in an option or a small file should show before the corpus is counted.
    classes = {} if gold is None else gold_of(gold, ())
    chosen = (list(classes) or None) if verbs is None else read_verbs(verbs)
    counting, how = separate_counting(dict(options))
    method = Method.of(**{name: value for name, value in how.items() if name != "cut"})
    job = job_of(inputs, output, **counting)
    job.check_reach()
    asked = method, how.get("cut"), chosen, by_class(classes), gold_name(gold)

    with new_run(os.fspath(output), [CLUSTERS_FILE, REPORT_FILE]) as held:
        held.check_not_replaced(list_small_inputs({**options, "verbs": verbs, "gold": gold}))
        draft = job.count(held, progress, fork)
        were_disabled = are_report_examples_disabled(held.top_files.read)
        examples = options.get("examples") or not were_disabled
        recipe = digest([ascii(asked), examples, source_digest()])
        tables, earlier = held.tables(draft.manifest), _last_clustering(held)
        is_repeat = held.repeats(draft.manifest, recipe) and not (examples and were_disabled)
        standing = Clustering.of_run(tables) if is_repeat else None
        clustering = standing or cluster(tables, chosen, ids_from=earlier, **how)
        selection = {name: how.get(name) for name in ("frame_types", "min_frame_count")}
        classes = classes or gold_of(None, clustering.verbs)
        assessment = assess(tables, clustering, gold_name(gold), classes, **selection)
        attachments = {}
        if not standing:
            attachments = _attachments(tables, clustering, assessment, examples)
            if gold is not None:
                attachments[GOLD_FILE] = encode_gold(gold_name(gold), classes)
        published = publish(
            held,
            draft,
            attachments,
            clustering=_changes(earlier, clustering),
            scores=assessment and assessment.scores.figures(),
            recipe=recipe,
        )
    return Outcome(*published, clustering, assessment)


def separate_counting(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of `run`'s options that are for counting, and the others."""
    names = set(CountOptions.__annotations__)
    if options.get("cut") == FITTED:  # it is made from the counts
        names.remove("cut")
    counting = {name: options[name] for name in options.keys() & names}
    return counting, {name: options[name] for name in options.keys() - names}


def _last_clustering(held: Run) -> Clustering:
    if content := held.read_last_clusters():
        with suppress(ValueError):  # a damaged table has no ids to keep
            return Clustering.published(content)
    return Clustering({}, [])


def _attachments(
    tables: Tables, clustering: Clustering, assessment: Assessment | None, examples: bool
) -> dict[str, bytes]:
    likeness = Likeness.of(space_of(tables, ALL))
    return clustering.attachments() | {
        VECTORS_FILE: likeness.to_bytes(),
        REPORT_FILE: render_report(tables, clustering, likeness, assessment, examples),
    }


def _changes(earlier: Clustering, clustering: Clustering) -> ClusterChanges:
    return ClusterChanges(
        clusters=len(clustering.clusters),
        verbs=len(clustering.verbs) - len(clustering.left_out),
        kept_ids=len(match_clusters(earlier, clustering)),
        moved_verbs=len(moved_verbs(earlier, clustering)),
    )
