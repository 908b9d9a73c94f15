"""Which release is counting. Workers on another would mix two sets of rules in one table."""

from functools import cache
from importlib.metadata import version

import apache_beam as beam

from verbclasses.core.errors import VerbclassesError
from verbclasses.transforms.readers.raw.parser import load_parser

FRAME_RULES_VERSION = 2  # raise it when the same corpus would give other frame tokens


@cache
def versions(model: str | None = None) -> dict[str, str]:
    """With a `model`, the parser's too."""
    return {
        "verbclasses": version("verbclasses"),
        "beam": beam.__version__,
        "frame_rules": str(FRAME_RULES_VERSION),
        **(_parser_versions(model) if model else {}),
    }


def _parser_versions(model: str) -> dict[str, str]:
    parser = load_parser(model)
    return {"parser": parser.version, "parser_checksum": parser.checksum}


def check_versions(submitted: dict[str, str], model: str | None = None) -> None:
    for name, own in versions(model if "parser" in submitted else None).items():
        if submitted.get(name) != own:
            raise VerbclassesError(
                f"a worker has {name} {own}, but the job was submitted with {submitted.get(name)}; "
                "install the same release on every machine"
            )
