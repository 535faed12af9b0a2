"""A puzzle that the engine has read and checked."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from slidengine._engine import QUIET, load_plugin, plugin_paths, run_one
from slidengine._errors import Error
from slidengine._inputs import Board, BoardLike, Moves, encode, to_board, to_item, to_words
from slidengine._pictures import preview
from slidengine._records import Json, Record, copy, parse, view


def without(record: Json, *keys: str) -> Json:
    return {key: value for key, value in record.items() if key not in keys}


def puzzle_of(record: Json, *dropped: str) -> "Puzzle":
    if "start" not in record:
        raise Error("this gives a text, and no puzzle; drop to=, and use dump()")
    return view(Puzzle, without(record, "result", "source", "text", *dropped))


def read(item: object, keywords: Mapping[str, Any], batch: str = "use load_many()") -> "Puzzle":
    return puzzle_of(run_one("convert", keywords, item, batch)[0])


def _is_name(goal: object) -> bool:
    return isinstance(goal, str) and goal.replace("-", "").isalpha()


def _in_rows(board: object) -> Any:
    """Give a flat board of numbered tiles the rows that it would get if it were read alone."""
    cells = parse(encode({"cells": board}))["cells"]
    if isinstance(cells, str):
        is_flat = not _is_name(cells) and "/" not in cells and "\n" not in cells
    else:
        is_flat = isinstance(cells, list) and not any(isinstance(c, list | str) for c in cells)
    try:
        return read(cells, QUIET).start if is_flat else cells
    except Error:
        return cells


def _to_record(item: object) -> Json:
    """For an item that is to get a goal, without which its labels may not be readable."""
    if isinstance(item, dict):
        return read(item, {})._item() if "path" in item else item
    if isinstance(item, str):
        with suppress(Error):
            return read(item, {})._item()
    return {"puzzle": "fifteen", "start": _in_rows(item)}


def to_items(puzzles: Iterable[object], keywords: dict[str, Any]) -> Iterator[object]:
    """Convert puzzles lazily. A `goal` that is a board moves from the keywords into each."""
    items = map(to_item, puzzles)
    if keywords.get("goal") is None or _is_name(keywords["goal"]):
        return items
    goal = keywords.pop("goal")
    tiles = _in_rows(goal)
    return (
        without(record, "expect") | {"goal": tiles if record.get("puzzle") == "fifteen" else goal}
        for record in map(_to_record, items)
    )


def unpickle(kind: type[Record], data: Json, plugin_path: str | None) -> Record:
    """Pickles name this function."""
    if plugin_path is not None and data["puzzle"] not in plugin_paths:
        load_plugin(plugin_path)
    return view(kind, data)


class PuzzleRecord(Record):
    """A record that holds a puzzle, and so can stand for one."""

    __slots__ = ()

    def _item(self) -> Json:
        return without(self._data, "result", "source")

    def __reduce__(self) -> tuple[Any, ...]:
        plugin_path = plugin_paths.get(self._data.get("puzzle", ""))
        return unpickle, (type(self), self._data, plugin_path)

    def _repr_svg_(self) -> str | None:
        picture = preview(self._item(), "svg")
        return picture and picture._repr_svg_()

    def _repr_html_(self) -> str | None:
        picture = preview(self._item(), "html") if self._data.get("moves") else None
        return picture and picture._repr_html_()


class Puzzle(PuzzleRecord):
    """A checked puzzle, or a log if it has moves. `load` and `generate` make them too.

    Args:
        start: The board.
        goal: A board, in which "?" stands for anything, or a name such as "blank-first".
        plugin: The kind of puzzle; see `plugins`.
        rules: The plugin's rules, such as `{"metric": "line"}`.
        moves: Moves from the start, as a string or a list.
        name: Any text.
        meta: Keys of your own, which are carried through unchanged.
    """

    __slots__ = ()
    _SHOWN = ("plugin", "name", "start", "moves")

    def __init__(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        plugin: str = "fifteen",
        rules: Mapping[str, Any] | None = None,
        moves: Moves | None = None,
        name: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        if plugin == "fifteen":
            start, goal = _in_rows(start), _in_rows(goal)
        record = {
            "puzzle": plugin,
            "start": start,
            "goal": goal,
            "rules": rules,
            "moves": None if moves is None else to_words(moves),
            "name": name,
            "meta": meta,
        }
        object.__setattr__(self, "_data", read(record, {})._data)

    @property
    def plugin(self) -> str:
        """The kind of puzzle, such as "fifteen" or "blocks"."""
        return str(self._data["puzzle"])

    @property
    def name(self) -> str | None:
        """Its name, if it has one."""
        return self._data.get("name")

    @property
    def start(self) -> Board:
        """Rows of labels. An empty cell is "." and a wall is "#"."""
        return to_board(self._data["start"])

    @property
    def goal(self) -> Board:
        """The goal, drawn as the start is."""
        return to_board(self._data["goal"])

    @property
    def rules(self) -> dict[str, Any]:
        """A copy of its rules."""
        return dict(copy(self._data["rules"]))

    @property
    def moves(self) -> tuple[str, ...] | None:
        """The moves of a log."""
        return tuple(self._data["moves"]) if "moves" in self._data else None

    @property
    def expected_length(self) -> int | None:
        """The optimum that its `expect` states. `generate` proves the one that it gives."""
        expectation: dict[str, int] = self._data.get("expect", {})
        return expectation.get("length")

    @property
    def meta(self) -> Any:
        """A copy of its `meta`, or an empty dict."""
        return copy(self._data.get("meta", {}))
