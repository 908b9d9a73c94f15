"""Each command's `--output`, checked against the files that the command reads."""

from collections.abc import Sequence

import click

from verbclasses.api.arguments import list_small_inputs
from verbclasses.core.reading import Reading
from verbclasses.pipeline.outputs import TABLE_FORMATS, OutputFile


def prepare_output(path: str | None, formats: Sequence[str] = TABLE_FORMATS) -> OutputFile:
    """Return the output. Raise VerbclassesError if it is the file of one of the options."""
    output = OutputFile(path, formats)
    output.check_not_input(list_small_inputs(click.get_current_context().params))
    return output


def check_not_corpus(output: OutputFile, inputs: Sequence[str], reading: Reading) -> None:
    """Raise VerbclassesError if `output` is a corpus file that `inputs` name."""
    if output.exists():
        from verbclasses.pipeline.inputs import find_corpus

        output.check_not_input(find_corpus(inputs, reading).list_named_paths())
