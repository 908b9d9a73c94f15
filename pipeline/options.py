"""Beam's own options, as users give them. What Beam would drop in silence is refused here."""

import argparse
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from apache_beam.io.filesystems import FileSystems
from apache_beam.options import pipeline_options as groups
from apache_beam.options.pipeline_options import PipelineOptions, _BeamArgumentParser

from verbclasses.core.errors import VerbclassesError

LOCAL, DATAFLOW, FLINK = "direct", "dataflow", "flink"

_LOCAL_NAMES = ("fnapi", "switchingdirect", "bundlebaseddirect")
# A runner's options do nothing on the others.
_ONLY_FOR = {
    groups.DirectOptions: lambda runner: runner == LOCAL,
    groups.WorkerOptions: lambda runner: runner != LOCAL,
    groups.FlinkRunnerOptions: lambda runner: runner not in (LOCAL, DATAFLOW),
    groups.JobServerOptions: lambda runner: runner not in (LOCAL, DATAFLOW),
    groups.PortableOptions: lambda runner: runner not in (LOCAL, DATAFLOW),
}
# With these, the command would not see the job end, and its tables would never be published.
_DETACHING = (
    "--streaming",
    "--no_wait_until_finish",
    "--template_location",
    "--output_executable_path",
)
_DATAFLOW_NEEDS = ("--project", "--region", "--temp_location")
_DRY_RUN = ("--dry_run", "--dry-run")


@dataclass(frozen=True)
class BeamOptions:
    parsed: PipelineOptions
    runner: str  # in lower case, without "Runner"
    unconfirmed: list[str]  # names that only the runner's job server can know

    def apply_to_files(self) -> None:
        """Endpoints and credentials, for the driver's own reading and writing."""
        FileSystems.set_options(self.parsed)

    def confirm(self, offered: Collection[str] = ()) -> None:
        for name in self.unconfirmed:
            if name.removeprefix("--") not in offered:
                raise VerbclassesError(f"no such option: {name}")


def separate_beam_options(arguments: Sequence[str]) -> tuple[list[str], list[str], bool]:
    """A command line's plain arguments, its Beam options, and whether it asks for a dry run."""
    known = _parser()._option_string_actions
    plain: list[str] = []
    options: list[str] = []
    dry_run = False
    remaining = deque(arguments)
    while remaining:
        argument = remaining.popleft()
        name, equals, value = argument.partition("=")
        if not argument.startswith("-"):
            plain.append(argument)
        elif name in _DRY_RUN:
            # Beam needs a value here, and takes any, even False, for true.
            if not equals:
                has_value = remaining and remaining[0].lower() in ("true", "false")
                value = remaining.popleft() if has_value else "true"
            if value.lower() not in ("true", "false"):
                raise VerbclassesError(f"{name} is true or false, not {value!r}")
            dry_run = value.lower() == "true"
        elif equals or name not in known or known[name].nargs == 0:
            options.append(argument)
        elif remaining and remaining[0]:
            options.append(f"{name}={remaining.popleft()}")
        else:
            raise VerbclassesError(f"{name} needs a value")
    return plain, options, dry_run


def parse_beam_options(arguments: Sequence[str]) -> BeamOptions:
    plain, flags, dry_run = separate_beam_options(arguments)
    if dry_run:
        raise VerbclassesError("for a dry run, call verbclasses.dry_run with the other options")
    names = [flag.partition("=")[0] for flag in flags]
    parser = _parser()
    try:
        given, _ = parser.parse_known_args(flags)
    except argparse.ArgumentError as error:
        raise VerbclassesError(str(error)) from error
    runner_name = given.runner or "DirectRunner"
    runner = runner_name.rpartition(".")[2].lower().removesuffix("runner")
    options = BeamOptions(
        PipelineOptions(flags),
        LOCAL if runner in _LOCAL_NAMES else runner,
        [name for name in names if name not in parser._option_string_actions],
    )
    if options.runner in (LOCAL, DATAFLOW):
        options.confirm()
    if plain:
        raise VerbclassesError(f"{plain[0]!r} is not a Beam option")
    idle = _parser(group for group, applies in _ONLY_FOR.items() if not applies(options.runner))
    for name in names:
        if name in idle._option_string_actions:
            raise VerbclassesError(f"{name} does nothing on {runner_name}; see --runner")
        if name in _DETACHING:
            raise VerbclassesError(f"{name} cannot be used: tables are published when the job ends")
    # Beam would ask gcloud for the region, and make a bucket, even in a dry run.
    missing = [name for name in _DATAFLOW_NEEDS if name not in names]
    if missing and options.runner == DATAFLOW:
        raise VerbclassesError(f"Dataflow needs {', '.join(missing)}")
    return options


def _parser(chosen: Iterable[type[PipelineOptions]] | None = None) -> argparse.ArgumentParser:
    parser = _BeamArgumentParser(
        add_help=False, allow_abbrev=False, exit_on_error=False, conflict_handler="resolve"
    )
    for group in PipelineOptions.__subclasses__() if chosen is None else chosen:
        group._add_argparse_args(parser)
    return parser
