"""One counting job, from the names of its inputs to tables that are ready to publish."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from apache_beam.io.filesystems import FileSystems

from verbclasses.core.cut import read_cut
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.manifest import WORDNET_FILE, Manifest, Settings
from verbclasses.core.reading import Reading
from verbclasses.core.sheets import StrPath
from verbclasses.core.summary import ProgressCallback
from verbclasses.core.taxonomy import Taxonomy, bundled_taxonomy
from verbclasses.pipeline.corpus_loss import check_inputs, check_loss, check_not_emptied
from verbclasses.pipeline.draft import Draft, describe
from verbclasses.pipeline.graph import build_graph
from verbclasses.pipeline.identity import identify
from verbclasses.pipeline.inputs import Corpus, batched, check_block_count, find_corpus
from verbclasses.pipeline.launch import Launcher
from verbclasses.pipeline.publish import Run
from verbclasses.pipeline.results import take_results
from verbclasses.pipeline.reuse import counted_already
from verbclasses.transforms.batch import Batch
from verbclasses.transforms.files import write_bytes
from verbclasses.transforms.load import counts_of
from verbclasses.transforms.readers.pieces import BLOCK_BYTES
from verbclasses.transforms.readers.verdicts import check_file, log_left_out, no_verbs
from verbclasses.transforms.release import versions

_log = logging.getLogger(__name__)


class Job:
    """Checks all that it is given, before anything is read or written."""

    def __init__(
        self,
        inputs: Sequence[str],
        output: str,
        reading: Reading,
        launcher: Launcher,
        *,
        strict: bool = False,
        examples: bool | None = None,
        allow_emptied: bool = False,
        replace_corpus: bool = False,
        wordnet: StrPath | None = None,
        cut: StrPath | None = None,
        block_bytes: int | None = None,
    ) -> None:
        self._inputs, self._output = inputs, output
        self._strict, self._allow_emptied = strict, allow_emptied
        self._examples, self._replace_corpus = examples, replace_corpus
        self._reading, self._launcher = replace(reading, examples=examples is not False), launcher
        self._block_bytes = BLOCK_BYTES if block_bytes is None else block_bytes
        if self._block_bytes < 1:
            raise VerbclassesError(f"block_bytes must be at least 1, got {block_bytes}")
        self._taxonomy = _read_taxonomy(wordnet)
        self._wordnet = None if wordnet is None else self._taxonomy.to_bytes()
        self._cut = read_cut(cut, self._taxonomy)

    def check_reach(self) -> None:
        self._launcher.check_reach(*self._inputs, self._output)

    def count(self, run: Run, progress: ProgressCallback | None, fork: bool) -> Draft:
        """Raise CorpusError if too much was skipped, nothing found, or much of the corpus lost."""
        self._reading = replace(self._reading, examples=run.resolve_examples(self._examples))
        corpus = find_corpus(self._inputs, self._reading, self._output)
        check_block_count(corpus.files, self._block_bytes, self._reading)
        files = {file.path: file for file in identify(corpus.files, self._reading)}
        guarded = None if self._replace_corpus else run.current
        if guarded:
            check_inputs(guarded, [(run.normalize_path(f.path), f.digest) for f in files.values()])
        settings = self._settings(corpus)
        attachments = {WORDNET_FILE: zlib.crc32(self._wordnet)} if self._wordnet else {}
        base = None if run.faults else run.current
        reports = counted_already(base.manifest, list(files.values())) if base else []
        unread = dict(files)
        counted = [unread.pop(report.input.path) for report in reports]
        batches = run.plans.add(run.name, counted, list(unread.values()), self._block_bytes)

        if base and not unread and _has_same_classes(base.manifest, settings, attachments):
            old = base.manifest
            folder, written, attachments = old.folder, old.files, old.attachments
        else:
            if self._wordnet:
                write_bytes(FileSystems.join(run.path, WORDNET_FILE), self._wordnet)
            build = partial(
                build_graph,
                batches=batches,
                counted=counts_of(base) if base and counted else [],
                folder=run.path,
                settings=settings,
                block_bytes=self._block_bytes,
                earlier=run.plans.earlier_folders(run.name, batches),
            )
            self._launcher.run(build, corpus.narrowed(list(unread.values())), progress, fork)
            folder, (read, written) = run.name, take_results(run.path)
            for report in read:
                file = files[report.input.path]
                known = replace(report.input, digest=file.digest, key=file.key)
                reports.append(replace(report, input=known))

        for report in reports:
            check_file(report, self._strict)
        model = self._reading.model if corpus.needs_parser else None
        used = versions(model) | {"wordnet": self._taxonomy.name}
        draft = describe(run, folder, reports, corpus.ignored, written, attachments, settings, used)
        if guarded and not self._allow_emptied:
            check_not_emptied(guarded.manifest.inputs, draft.manifest.inputs)
        if not written:
            raise no_verbs(reports)
        if guarded:
            check_loss(guarded, run.tables(draft.manifest), self._allow_emptied)
        log_left_out(corpus.ignored, draft.manifest.skipped)
        return draft

    def dry_run(self) -> Path:
        """Reaches no network and writes no tables. Gives a new folder: see `rehearse`."""
        try:
            self.check_reach()
        except VerbclassesError as error:
            _log.warning("A real run would be refused: %s", error)
        corpus = find_corpus(self._inputs, self._reading, self._output, offline=True)
        check_block_count(corpus.files, self._block_bytes, self._reading)
        build = partial(
            build_graph,
            batches=[Batch(parts) for parts in batched(corpus.files, self._block_bytes)],
            counted=[],
            folder=Run(self._output).path,
            settings=self._settings(corpus),
            block_bytes=self._block_bytes,
        )
        return self._launcher.dry_run(build)

    def _settings(self, corpus: Corpus) -> Settings:
        wordnet_file = WORDNET_FILE if self._wordnet else None
        return Settings(self._cut, wordnet_file, self._strict, corpus.shards, **vars(self._reading))


def _read_taxonomy(wordnet: StrPath | None) -> Taxonomy:
    if wordnet is None:
        return bundled_taxonomy()
    from verbclasses.core.wordnet import read_wordnet  # NLTK is slow to import

    return read_wordnet(wordnet)


def _has_same_classes(old: Manifest, settings: Settings, attachments: dict[str, int]) -> bool:
    """Whether the same counts would give the same files."""
    return (old.settings.cut, old.settings.shards, old.attachments.get(WORDNET_FILE)) == (
        settings.cut,
        settings.shards,
        attachments.get(WORDNET_FILE),
    )
