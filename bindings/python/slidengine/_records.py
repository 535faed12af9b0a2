"""Frozen views of the library's JSON objects."""

import json
from typing import Any, ClassVar, NoReturn, TypeVar

Json = dict[str, Any]
_R = TypeVar("_R", bound="Record")


def parse(text: str) -> Json:
    """Parse an object, whose counts may have more digits than `int` takes from a string."""
    try:
        parsed: Json = json.loads(text)
    except ValueError:
        from decimal import Decimal

        parsed = json.loads(text, parse_int=lambda digits: int(Decimal(digits)))
    return parsed


def copy(value: Any) -> Any:
    """Copy a JSON value, so that its holder stays frozen."""
    if isinstance(value, dict):
        return {key: copy(item) for key, item in value.items()}
    return [copy(item) for item in value] if isinstance(value, list) else value


def view(kind: type[_R], data: Json) -> _R:
    """Make a record of that class, which takes over the data. Pickles name this function."""
    record = object.__new__(kind)
    object.__setattr__(record, "_data", data)
    return record


def _abridge(value: object, most: int = 160) -> str:
    text = repr(value)
    return text if len(text) <= most else f"{text[: most - 4]}...{text[-1]}"


class Record:
    """An immutable object that compares and hashes by value."""

    __slots__ = ("_data",)
    _data: Json
    _SHOWN: ClassVar[tuple[str, ...]] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return all of it, as the program's `--format json` gives it."""
        return {key: copy(value) for key, value in self._data.items()}

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._data == other._data

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name in self._SHOWN))

    def __reduce__(self) -> tuple[Any, ...]:
        return view, (type(self), self._data)

    def __repr__(self) -> str:
        fields = ((name, getattr(self, name)) for name in self._SHOWN)
        shown = (f"{name}={_abridge(value)}" for name, value in fields if value not in (None, ()))
        return f"{type(self).__name__}({', '.join(shown)})"


class Progress(Record):
    """How a call is getting on. What is not known yet is None."""

    __slots__ = ()
    _SHOWN = ("seconds", "puzzle", "nodes", "lower_bound", "best", "task", "share")

    @property
    def seconds(self) -> float:
        """The time since the call began."""
        return float(self._data.get("seconds", 0))

    @property
    def puzzle(self) -> int | None:
        """The number in the batch, from 1, of the puzzle that is being searched."""
        return self._data.get("puzzle")

    @property
    def nodes(self) -> int | None:
        """The positions that its search has looked at."""
        return self._data.get("nodes")

    @property
    def lower_bound(self) -> int | None:
        """No solution is shorter."""
        return self._data.get("lower_bound")

    @property
    def best(self) -> int | None:
        """The length of the best solution so far."""
        return self._data.get("best")

    @property
    def task(self) -> str | None:
        """A long task in hand, such as building a table."""
        return self._data.get("task")

    @property
    def share(self) -> float | None:
        """How much of that task is done, from 0 to 1."""
        return self._data.get("share")
