"""`--config`: a command's settings from a TOML file. The command line overrides them."""

import difflib
import os
import tomllib
from collections.abc import Iterator
from typing import Any

import click

from verbclasses.core.reading import NAMED_CUTS

LARGEST_CONFIG = 4 << 20
_INPUTS, _BEAM = "inputs", "beam"
# A scheduler's working folder is anyone's guess, so these count from the file's own.
_PATHS = ("output", "verbs", "gold", "parse_only", "wordnet", "cut", "model")


def load(context: click.Context, own: click.Parameter, path: str | None) -> None:
    """Sets the defaults of the other options, and keeps the rest for `arguments`."""
    if path is None:
        return
    # `count` passes over the settings that only `run` has, so that one file serves both.
    run = context.find_root().command.commands["run"]  # type: ignore[attr-defined]
    known = {
        param.opts[0].removeprefix("--").replace("-", "_"): param
        for param in run.params
        if isinstance(param, click.Option) and param.name != own.name
    }
    folder = os.path.dirname(os.path.abspath(path))
    context.default_map = {}
    try:
        for name, value in _settings(_read(path)).items():
            if name == _BEAM:
                context.meta[_BEAM] = list(_beam_options(value))
            elif name == _INPUTS:
                context.meta[_INPUTS] = [_located(text, folder) for text in _texts(name, value)]
            elif name in known:
                option = known[name]
                context.default_map[option.name] = default = _default(option, name, value, folder)
                if option.callback:  # a switch, whose turn has passed
                    option.callback(context, option, default)
            else:
                close = difflib.get_close_matches(name, [*known, _INPUTS], 1)
                hint = f"did you mean {close[0]}?" if close else "Beam's options go under [beam]"
                raise ValueError(f"there is no setting {name!r}; {hint}")
    except RecursionError as error:
        raise click.UsageError(f"{path} is nested too deeply") from error
    except ValueError as error:
        raise click.UsageError(f"{path}: {error}") from error
    except OSError as error:
        raise click.UsageError(f"cannot read {path}: {error.strerror}") from error


def arguments(inputs: list[str], beam_options: list[str]) -> tuple[list[str], list[str]]:
    """The command line's inputs replace the file's, and its Beam options come after the file's."""
    meta = click.get_current_context().meta
    return inputs or meta.get(_INPUTS, []), [*meta.get(_BEAM, []), *beam_options]


def _read(path: str) -> dict[str, Any]:
    with open(path, "rb") as file:
        data = file.read(LARGEST_CONFIG + 1)
    if len(data) > LARGEST_CONFIG:
        raise ValueError(f"it is over the limit of {LARGEST_CONFIG >> 20} MB")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8; save it as UTF-8 text") from error


def _settings(table: dict[str, Any]) -> dict[str, Any]:
    """Headings other than `[beam]` only group."""
    settings: dict[str, Any] = {}
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        is_heading = isinstance(value, dict) and name != _BEAM
        found = _settings(value) if is_heading else {_INPUTS if name == "input" else name: value}
        if twice := settings.keys() & found.keys():
            raise ValueError(f"{min(twice)} is set twice")
        settings |= found
    return settings


def _default(option: click.Option, name: str, value: object, folder: str) -> object:
    texts = _texts(name, value)
    if isinstance(value, list) and name != "columns":
        raise ValueError(f"{name} takes one value, not a list")
    text = ",".join(texts)
    is_named = (name == "cut" and text in NAMED_CUTS) or (name == "model" and text.isidentifier())
    if name in _PATHS and not is_named:
        text = _located(text, folder)
    try:
        return option.type.convert(text, None, None)
    except click.BadParameter as error:
        raise ValueError(f"{name}: {error.message}") from error


def _texts(name: str, value: object) -> list[str]:
    """As they would be typed, so that they get the command line's checks."""
    values = value if isinstance(value, list) else [value]
    if not values or not all(isinstance(one, str | int | float) and one != "" for one in values):
        raise ValueError(f"{name} needs a text, a number, true or false")
    return list(map(str, values))


def _located(path: str, folder: str) -> str:
    return path if "://" in path else os.path.join(folder, os.path.expanduser(path))


def _beam_options(table: object) -> Iterator[str]:
    if not isinstance(table, dict):
        raise ValueError("Beam's options go under the heading [beam]")
    for name, value in table.items():
        option = f"--{name.lower().replace('-', '_')}"
        if isinstance(value, bool):
            yield from [option] * value
        else:
            yield from (f"{option}={text}" for text in _texts(name, value))
