"""The counting graph. Every runner gets this one."""

from collections.abc import Sequence

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems

from verbclasses.core.manifest import Settings
from verbclasses.pipeline.results import SaveResults
from verbclasses.transforms.ascend import AscendWordNet, PoolVerbs
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.count import CountPerInput, MergeIntoShards
from verbclasses.transforms.load import LoadCounts, Published
from verbclasses.transforms.read import ReadFrames, ReportFiles, SpreadParts
from verbclasses.transforms.readers.pieces import BLOCK_BYTES
from verbclasses.transforms.readers.raw.passages import Raw
from verbclasses.transforms.saved_counts import FindSaved, NumberLines, SaveCounts
from verbclasses.transforms.write import WriteTables


def build_graph(
    pipeline: beam.Pipeline,
    batches: list[Batch],
    counted: list[Published],
    folder: str,
    settings: Settings,
    block_bytes: int = BLOCK_BYTES,
    earlier: Sequence[str] = (),
) -> None:
    """The counts of `batches`, saved or new, are added to tables that are `counted` already.

    The folders of `earlier` batches may hold parses of their text.
    """
    wordnet = settings.wordnet_file and FileSystems.join(folder, settings.wordnet_file)
    parses = any(isinstance(part.format, Raw) for batch in batches for part in batch.parts)
    planned = pipeline | "Batches" >> beam.Create(batches, reshuffle=False)
    old, unsaved = planned | SpreadParts(settings, block_bytes) | FindSaved()
    frames = unsaved | ReadFrames(settings, block_bytes, parses, earlier)
    new = frames | CountPerInput() | SaveCounts(settings.examples)
    blocks = (old, new) | "Old and new" >> beam.Flatten()
    tables = pipeline | "Tables" >> beam.Create(counted, reshuffle=False)
    by_verb = (blocks | NumberLines(), tables) | LoadCounts() | MergeIntoShards(settings.shards)
    # Only the file names are flattened: flattening tables would send them through the runner.
    written = []
    for key, counts in ("verbs", by_verb), ("frames", by_verb | PoolVerbs(settings.shards)):
        classes = counts | f"Ascend {key}" >> AscendWordNet(settings.cut, wordnet)
        written.append(counts | f"Write counts of {key}" >> WriteTables(folder))
        written.append(classes | f"Write classes of {key}" >> WriteTables(folder))
    (blocks | ReportFiles(), *written) | SaveResults(folder)
