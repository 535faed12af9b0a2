"""The exceptions and the warning."""

import re
import sys
import warnings
from types import FrameType

# The word after a flag is its value if it is no plain word, or if it ends a clause.
_FLAG = r"(?<![^ (])--([a-z][a-z-]*[a-z])(?: (?!--)([\w.=-]*[\dA-Z=-][\w=-]*|[a-z]+(?=$|[;,])))?"


def _as_keyword(flag: re.Match[str]) -> str:
    name = flag[1].replace("-", "_")
    name += "_" if name in {"from", "continue", "moves"} else ""
    return f"{name}={flag[2]!r}" if flag[2] else f"{name}="


def reword(message: str) -> str:
    """Write the program's flags as keyword arguments."""
    return re.sub(_FLAG, _as_keyword, message)


def describe(message: str, file: str | None, line: int | None, column: int | None) -> str:
    """Put the place before a message, and escape what a terminal would act on."""
    place = ":".join(str(part) for part in (file, line, column) if part)
    text = f"{place}: {message}" if place else message
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


class Error(ValueError):
    """Bad input. It reads `file:line:column: what is wrong; how to mend it`.

    Attributes:
        problem: What is wrong.
        mend: How to mend it, or None.
        file: The file, or a name such as `<puzzle 3>` for the third item given, or None.
        line: The line in it, from 1, or None.
        column: The column, from 1, or None. Lists count as if written with no spaces.
    """

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, file, line, column)
        problem, _, mend = message.rpartition("; ")
        self.problem: str = problem or message
        self.mend: str | None = mend if problem else None
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return describe(*self.args)


class LimitError(RuntimeError):
    """The time or memory ran out, in work that has no result with the status `unknown`."""


class AssumedWarning(UserWarning):
    """The answer rests on a reading of the input that you may not have meant."""


def warn(message: str) -> None:
    """Warn at the line that called the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, AssumedWarning, stacklevel=level)
