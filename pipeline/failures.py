"""Whatever a runner raises, as one line that names the cause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from verbclasses.core.errors import CorpusError, JobError, TablesError, VerbclassesError

_BAD_OPTIONS = "Pipeline has validations errors:"
_EXCEPTION_LINE = re.compile(r"^[\w.]*[A-Z]\w+(?:: .*)?$", re.MULTILINE)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except VerbclassesError as error:
        raise type(error)(_without_step(str(error))) from error
    except Exception as error:
        # A worker's exception arrives as the text of its traceback.
        text = str(error).strip() or repr(error)
        for kind in CorpusError, TablesError, VerbclassesError:
            if ours := re.findall(rf"^\S*{kind.__name__}: (.*)", text, re.MULTILINE):
                raise kind(_without_step(ours[-1])) from error
        cause = " ".join(text.splitlines())
        if "Traceback" in text:
            # Notes, such as pickle's, may follow the line that names the exception.
            cause = (_EXCEPTION_LINE.findall(text) or text.splitlines())[-1]
        if cause.startswith(KeyboardInterrupt.__name__):
            raise KeyboardInterrupt from error
        if cause.startswith(_BAD_OPTIONS):  # which trying again would not mend
            raise VerbclassesError(cause.removeprefix(_BAD_OPTIONS).strip()) from error
        raise JobError(f"the pipeline failed: {_without_step(cause)}") from error


def _without_step(message: str) -> str:
    return message.partition(" [while running ")[0]
