"""Where a job runs: the user's choice of runner and workers, checked and then carried out."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from apache_beam.options.pipeline_options import DirectOptions

from verbclasses.core import schemas
from verbclasses.core.errors import VerbclassesError
from verbclasses.core.summary import Progress, ProgressCallback
from verbclasses.pipeline.failures import plain_failures
from verbclasses.pipeline.inputs import Corpus
from verbclasses.pipeline.local_runner import run_locally
from verbclasses.pipeline.options import DATAFLOW, LOCAL, parse_beam_options
from verbclasses.pipeline.remote_runner import Build, rehearse, run_remotely
from verbclasses.transforms.files import is_local

_IN_PROCESS_BYTES = 64 << 20  # below this, starting workers costs more than they save


class Launcher:
    def __init__(self, workers: int | None, beam_options: Sequence[str]) -> None:
        if workers is not None and workers < 1:
            raise VerbclassesError("the number of workers must be at least 1")
        self._workers, self._options = workers, parse_beam_options(beam_options)
        self.is_local = self._options.runner == LOCAL
        if workers and not self.is_local:
            raise VerbclassesError(
                "--workers is for local runs; other runners have their own options"
            )
        self._options.apply_to_files()

    def check_reach(self, *paths: str) -> None:
        local = list(filter(is_local, paths))
        if local and self._options.runner == DATAFLOW:
            raise VerbclassesError(f"Dataflow's workers cannot reach {local[0]}; use a gs:// path")

    def run(
        self, build: Build, corpus: Corpus, progress: ProgressCallback | None, fork: bool
    ) -> None:
        with plain_failures():
            if self.is_local:
                watcher = progress and partial(_tell, progress, corpus)
                run_locally(build, self._options.parsed, self._processes(corpus), watcher, fork)
            else:
                run_remotely(build, self._options)

    def dry_run(self, build: Build) -> Path:
        """Gives a new folder: see `rehearse`."""
        with tempfile.TemporaryDirectory() as scratch, plain_failures():
            rehearse(build, self._options, Path(scratch))
            kept = tempfile.mkdtemp(prefix="verbclasses-dry-run-")
            return Path(shutil.copytree(scratch, kept, dirs_exist_ok=True))

    def _processes(self, corpus: Corpus) -> int:
        """How many worker processes to start: none, if the job is over before they would be up."""
        given = self._options.parsed.view_as(DirectOptions).get_all_options(drop_default=True)
        workers = self._workers or given.get("direct_num_workers")
        if corpus.work < _IN_PROCESS_BYTES and (workers or 1) == 1:
            return 0
        cores = os.process_cpu_count() or 1
        # Merging has work for one process a shard. Parsing has work for any number.
        return workers or (cores if corpus.needs_parser else min(cores, corpus.shards))


def _tell(progress: ProgressCallback, corpus: Corpus, counters: Mapping[str, int]) -> None:
    read = counters.get("input_bytes", 0) / max(sum(file.size for file in corpus.files), 1)
    written = counters.get("table_files", 0) / (corpus.shards * len(schemas.LAYOUTS))
    progress(Progress(counters, read, written))
