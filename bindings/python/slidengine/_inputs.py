"""From Python's values to the JSON of a request. The library checks what they mean."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, Protocol, TypeAlias

from slidengine._errors import Error
from slidengine._records import Json


class _Array(Protocol):
    def tolist(self) -> Any: ...


class _Ours(Protocol):
    def _item(self) -> Json: ...


Board: TypeAlias = tuple[tuple[str, ...], ...]
"""Rows of labels. An empty cell is "." and a wall is "#"."""

BoardLike: TypeAlias = str | Sequence[Any] | _Array
PuzzleLike: TypeAlias = BoardLike | Mapping[str, Any] | os.PathLike[str] | IO[str] | _Ours
"""All that can stand for a puzzle. A `str` is its text, and never the name of a file."""

Moves: TypeAlias = str | Iterable[str | int]


def to_board(rows: list[list[str]]) -> Board:
    return tuple(map(tuple, rows))


def _plain(value: object) -> object:
    """Convert what `json` does not know, such as numpy's arrays and numbers."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a value of type {type(value).__name__} means nothing here")


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def encode(value: object) -> str:
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(f"{error}; give strings, numbers, lists, dicts, arrays or paths") from None


def to_item(puzzle: object) -> object:
    """Convert a puzzle to an item of a request's `puzzles`."""
    if isinstance(puzzle, str | list | tuple | dict):
        return puzzle
    if isinstance(puzzle, os.PathLike):
        return {"path": os.fsdecode(puzzle)}
    if hasattr(puzzle, "_item"):
        return puzzle._item()
    return puzzle.read() if hasattr(puzzle, "read") else puzzle


def to_words(moves: Moves) -> str:
    if isinstance(moves, str):
        return moves
    if not isinstance(moves, Iterable) or isinstance(moves, bytes | bytearray):
        raise Error(f"moves cannot be of type {type(moves).__name__}; give a string or a list")
    return " ".join(map(str, moves))


def _to_option(name: str, value: object) -> object:
    if value is None:
        return None
    if name in {"like", "against"}:
        return to_item(value)
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if name in {"length", "size"} and isinstance(value, tuple | list):
        return ("x" if name == "size" else "..").join(map(str, value))
    return value


def to_options(keywords: Mapping[str, object]) -> Json:
    """Convert keyword arguments. A name that the library does not know is its to refuse."""
    return {
        "rule" if name == "rules" else name.rstrip("_").replace("_", "-"): _to_option(name, value)
        for name, value in keywords.items()
        if value is not None
    }


def explain_text(item: object, error: Error) -> Error:
    """Return the error, with a better mend if the item looks like the name of a file."""
    if not isinstance(item, str) or "\n" in item or len(item) > 4096:
        return error
    if not item.endswith((".yaml", ".yml", ".json", ".jsonl", ".txt")) and not os.path.exists(item):
        return error
    return Error(
        f"{item!r} is no puzzle, and a str is never taken for the name of a file; "
        f"give pathlib.Path({item!r})",
        error.file,
    )
