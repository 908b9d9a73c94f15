"""How a command ends: one message, and an exit code that a scheduler can act on."""

import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from types import FrameType

import click

from verbclasses.cli.terminal import warn
from verbclasses.core.errors import VerbclassesError

_SIGNALLED = 128  # plus the signal's number, as shells report it
_JSON = ContextVar("json", default=False)  # it outlasts the command, unlike Click's context


def ask_for_json() -> None:
    _JSON.set(True)


def wants_json() -> bool:
    return _JSON.get()


def exit_code_of(command: Callable[[], object]) -> int:
    received = [signal.SIGINT]

    def terminate(number: int, frame: FrameType | None) -> None:
        # Like Ctrl-C, a scheduler's SIGTERM must stop the workers and remove unfinished tables.
        received.append(signal.SIGTERM)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, terminate)
    try:
        command()
        return 0
    except click.ClickException as error:
        text = io.StringIO()
        error.show(text)
        warn(text.getvalue().rstrip("\n"))
        code, message = error.exit_code, error.format_message()
    except click.Abort, KeyboardInterrupt:
        code, message = _SIGNALLED + received[-1], f"stopped by {received[-1].name}"
        warn(f"Error: {message}")
    except (VerbclassesError, OSError, MemoryError) as error:
        logging.getLogger(__name__).debug("The cause:", exc_info=True)
        code, message = getattr(error, "exit_code", 1), str(error) or "out of memory"
        warn(f"Error: {message}")
    if wants_json():
        from verbclasses.core.summary import failure_json

        with suppress(OSError):
            click.echo(failure_json(code, message))
    _discard_unwritable_output()
    return code


def _discard_unwritable_output() -> None:
    """Keep Python from reporting a failed write again as it exits, with the exit code 120."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
