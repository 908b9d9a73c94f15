"""Options that several commands share. Each has the name of its argument in the Python API."""

from collections.abc import Callable
from typing import Any

import click

from verbclasses.cli import config
from verbclasses.cli.ending import ask_for_json
from verbclasses.cli.terminal import keep_quiet
from verbclasses.core.reading import CODINGS, DEFAULT_MODEL, FORMAT_NAMES

type Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

POSITIVE = click.IntRange(min=1)


def _group(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


strict = click.option("--strict", is_flag=True, help="Fail on any malformed sentence.")
output_file = click.option(
    "--output", "-o", metavar="FILE", help="Write here, in the format that the extension names."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
gold = click.option("--gold", metavar="FILE", help="Columns verb and class.  [default: VerbNet]")
verbs = click.option("--verbs", metavar="FILE", help="One verb a line, or a table's verb column.")
seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="For the random starts.  [default: 0]",
)
cut = click.option(
    "--cut",
    metavar="CUT",
    help="Noun classes: paper, lexicographer, fitted, or a file with columns class and synset.",
)


def top(text: str, default: int) -> Decorator:
    return click.option(
        "--top", type=POSITIVE, default=default, metavar="N", help=text, show_default=True
    )


def _coding(name: str, text: str) -> Decorator:
    choices = click.Choice(CODINGS[name], case_sensitive=False)
    return click.option(
        f"--{name}", type=choices, default=CODINGS[name][0], show_default=True, help=text
    )


def _switch(turn_on: Callable[[], None], *names: str, text: str) -> Decorator:
    """A flag that acts on the whole process, before any other option can fail."""

    def act(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given:
            turn_on()

    return click.option(
        *names, is_flag=True, is_eager=True, expose_value=False, callback=act, help=text
    )


workers = click.option(
    "--workers", type=POSITIVE, metavar="N", help="Local processes.  [default: one a core]"
)
reading = _group(
    click.option(
        "--format",
        type=click.Choice(FORMAT_NAMES, case_sensitive=False),
        metavar="NAME",
        help=f"One of {', '.join(FORMAT_NAMES)}.  [default: by each file's name and start]",
    ),
    click.option(
        "--encoding", default="utf-8", metavar="NAME", show_default=True, help="Of the corpus."
    ),
    click.option(
        "--columns",
        metavar="NAMES",
        help="A vertical's, as in form,xpos,lemma,id,head,deprel. _ skips one.",
    ),
    click.option("--text-field", metavar="NAME", help="Of JSON Lines.  [default: text]"),
    click.option(
        "--model",
        default=DEFAULT_MODEL,
        metavar="MODEL",
        show_default=True,
        help="The name or folder of the spaCy model that parses text.",
    ),
    click.option(
        "--parse-only",
        metavar="FILE",
        help="Parse only sentences that may hold one of these verbs.",
    ),
    strict,
)
coding = _group(
    _coding("passives", "Restore the active frame, or keep the surface one."),
    _coding("particles", "As a part slot, or in the verb: pick_up."),
    _coding("pps", "Every PP, or only likely arguments."),
)
output_folder = click.option(
    "--output", "-o", required=True, metavar="DIR", help="The folder of tables."
)
examples = click.option(
    "--examples/--no-examples",
    default=None,
    help="With --no-examples, no sentence is kept.  [default: as last time in DIR, or --examples]",
)
replace_corpus = click.option(
    "--replace-corpus", is_flag=True, help="Go on if much of DIR's last corpus would be lost."
)
counting = _group(
    output_folder,
    workers,
    reading,
    coding,
    examples,
    click.option(
        "--wordnet", metavar="PATH", help="A WordNet's folder or zip file.  [default: 3.0]"
    ),
    cut,
    click.option(
        "--block-bytes", type=POSITIVE, metavar="N", help="Input read at a time.  [default: 32 MiB]"
    ),
    click.option("--allow-emptied", is_flag=True, help="Go on if a file has become empty."),
    replace_corpus,
)
unattended = _group(
    click.option(
        "--config",
        metavar="FILE",
        expose_value=False,
        callback=config.load,
        help="Inputs and options, in TOML.",
    ),
    _switch(keep_quiet, "--quiet", "-q", text="Print only errors."),
    _switch(ask_for_json, "--json", text="Print a summary as a line of JSON, after a failure too."),
)
frame_selection = _group(
    click.option(
        "--frame-types", type=POSITIVE, metavar="N", help="Use the N commonest frame types."
    ),
    click.option(
        "--min-frame-count",
        type=POSITIVE,
        metavar="N",
        help="Use the frame types seen N times or more.",
    ),
)
clustering = _group(
    verbs,
    click.option(
        "--method",
        type=click.Choice(["spectral", "soft", "iterative", "latent"]),
        default="spectral",
        show_default=True,
        help="Soft gives a verb several clusters. The last two are the paper's.",
    ),
    click.option(
        "--features",
        type=click.Choice(["frames", "preferences", "corpus", "all"]),
        help="Each adds to the one before.  [default: all; frames for the paper's methods]",
    ),
    click.option(
        "--clusters", type=POSITIVE, metavar="K", help="How many.  [default: chosen from the data]"
    ),
    click.option("--max-size", type=POSITIVE, metavar="N", help="Most verbs in a cluster."),
    seed,
    frame_selection,
)
