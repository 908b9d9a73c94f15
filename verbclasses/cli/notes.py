"""What the commands say about their results, on standard error."""

from typing import TYPE_CHECKING

from verbclasses.cli.terminal import note, note_verbs

if TYPE_CHECKING:
    from verbclasses import Clustering, Scores, Tables
    from verbclasses.core.manifest import Input
    from verbclasses.core.summary import Summary


def changed(summary: Summary) -> None:
    from verbclasses.core.summary import UNCHANGED

    files = summary.files
    if summary.status == UNCHANGED:
        note("Nothing has changed since the last run.")
    elif not files.total == files.added == files.counted or files.removed:
        note(
            f"Files: {files.added:,} added, {files.changed:,} changed, {files.renamed:,} renamed, "
            f"{files.removed:,} removed. {files.counted:,} of {files.total:,} had to be read."
        )


def counted(tables: Tables) -> None:
    totals = tables.manifest.totals
    sentences = f" in {totals.sentences:,} sentences" if totals.sentences else ""
    skipped = f"{totals.skipped:,} set aside as malformed"
    note(f"Counted {totals.verb_tokens:,} verb tokens{sentences}; {skipped}.")
    unparsed(tables.manifest.inputs)
    note(f"WordNet classes cover {totals.coverage:.1%} of the {totals.heads:,} argument heads.")
    note(f"The tables are in {tables.folder}")


def unparsed(inputs: list[Input]) -> None:
    if passed := sum(file.unparsed for file in inputs):
        share = passed / (passed + sum(file.records for file in inputs))
        note(f"--parse-only passed over at least {passed:,} sentences, {share:.0%} of all.")


def clustered(clustering: Clustering, tables: Tables, were_listed: bool) -> None:
    seen = set(tables.verb_frames["verb"].unique().to_pylist())
    left_out = "In no cluster"
    if clustering.grounds is not None:
        left_out = describe_rarity(tables, "Too rare to place")
    absent("Not in the corpus", [verb for verb in clustering.left_out if verb not in seen], tables)
    note_verbs(left_out, [verb for verb in clustering.left_out if verb in seen])
    rarer = len(seen) - len(clustering.verbs)
    if not were_listed and rarer and not tables.manifest.partial:
        note(f"Clustered {len(clustering.verbs):,} verbs, and left out {rarer:,} rarer ones.")


def describe_rarity(tables: Tables, default: str) -> str:
    """Return why verbs have no vector: `default`, unless the corpus has too many frequent ones."""
    from verbclasses.clustering.space.usage import usage_of
    from verbclasses.clustering.space.vectors import FEWEST_TOKENS, MAX_VERBS

    if len(usage_of(tables).seen(FEWEST_TOKENS)) <= MAX_VERBS:
        return default
    return f"Not among the {MAX_VERBS:,} most frequent verbs"


def absent(title: str, verbs: list[str], tables: Tables) -> None:
    if verbs:
        from verbclasses.lexicon.suggestions import with_lemmas

        note_verbs(title, with_lemmas(verbs))
    if any("_" in verb for verb in verbs) and tables.manifest.settings.particles == "slot":
        note("Phrasal verbs are kept apart only in tables counted with --particles lemma.")


def unscored(scores: Scores) -> None:
    note_verbs("Gold verbs in no cluster, which count as misses", scores.missing)
    note_verbs("Not in the gold, so not scored", scores.dropped)
