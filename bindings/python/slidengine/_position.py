"""A position that can be stepped."""

import functools
import math
from typing import Any, final

from slidengine import _native
from slidengine._engine import follow
from slidengine._errors import Error, LimitError, reword
from slidengine._inputs import Board, Moves, PuzzleLike, encode, to_words
from slidengine._puzzle import Puzzle, puzzle_of, read, to_items
from slidengine._records import Json, parse


@functools.lru_cache(maxsize=8)
def _read_cached(text: str) -> _native.State:
    """Positions of one puzzle share what is known of its distances, however they were made."""
    return _native.read_state(text)


def _start_of(puzzle: Puzzle) -> _native.State:
    text = encode({key: puzzle._data[key] for key in ("puzzle", "start", "goal", "rules")})
    try:
        if _read_cached(text).is_stale():
            _read_cached.cache_clear()
        return _read_cached(text)
    except ValueError as error:
        raise Error(reword(str(error))) from None


def unpickle(origin: Puzzle, saved: bytes, hashed: int) -> "Position":
    """Pickles name this function."""
    position = object.__new__(Position)
    position._origin = origin
    start = _start_of(origin)
    try:
        position._state = start.restore(saved, hashed)
    except ValueError as error:
        raise Error(str(error)) from None
    return position


@final
class Position:
    """An immutable position of a puzzle, at first its start. It can stand for a puzzle too.

    Positions are equal if they have the same plugin, rules, goal and board. They can be hashed,
    pickled, and shared between threads.

    Args:
        puzzle: As for `solve`. The moves of a log are not made; `apply` them.
        **options: As for `load`.
    """

    __slots__ = ("_origin", "_state")
    _origin: Puzzle
    _state: _native.State

    def __init__(self, puzzle: PuzzleLike, /, **options: Any) -> None:
        if not isinstance(puzzle, Puzzle) or options:
            (item,) = to_items([puzzle], options)
            puzzle = read(item, options)
        self._origin = puzzle
        self._state = _start_of(puzzle)

    def legal_moves(self) -> list[str]:
        """Return the moves that can be made, always in the same order."""
        words = self._state.moves()
        return words.split(" ") if words else []

    def apply(self, moves: Moves, /) -> "Position":
        """Return the position after a move, or after several in a string or a list.

        Raises:
            Error: If one is no move, or cannot be made.
        """
        words = moves if type(moves) is str else to_words(moves)
        after = object.__new__(Position)
        after._origin = self._origin
        try:
            after._state = self._state.apply(words)
        except ValueError as error:
            raise Error(str(error)) from None
        return after

    def successors(self) -> list[tuple[str, "Position"]]:
        """Return each legal move with the position that it leads to."""
        return [(move, self.apply(move)) for move in self.legal_moves()]

    def is_goal(self) -> bool:
        """Return whether the puzzle is solved here."""
        return self._state.is_goal()

    def heuristic(self, name: str | None = None) -> float:
        """Return a whole number that is never more than `distance`, which may be `math.inf`.

        Args:
            name: One that `solve` takes, such as "manhattan" or "pdb". Its first use may build
                tables. The default is the plugin's own, or 0 if it has none.
        """
        while (value := self._state.estimate(name)) is None:
            self._ask(name, None)
        return value

    def distance(self, *, time: float | None = None) -> float:
        """Return the fewest moves to the goal, as an int, or `math.inf` if it is out of reach.

        What is found is remembered, and a small puzzle is soon mapped whole.

        Raises:
            LimitError: If the memory or `time`, in seconds, runs out first.
        """
        known = self._state.recall()
        return self._ask(None, time).get("distance", math.inf) if known is None else known

    def hint(self, *, time: float | None = None) -> str | None:
        """Return a move that begins a shortest solution, if there is one. See `distance`."""
        return self._ask(None, time).get("move")

    @property
    def board(self) -> Board:
        """Rows of labels. An empty cell is "." and a wall is "#"."""
        return tuple([tuple(row.split(" ")) for row in self._state.board().split("/")])

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that starts here.

        If coins can leave the drawing, its boards may be padded, and it then numbers cells anew.
        """
        try:
            return puzzle_of(parse(self._state.puzzle()))
        except ValueError as error:
            raise Error(str(error)) from None

    def _ask(self, heuristic: str | None, time: float | None) -> Json:
        if time is not None and not time > 0:
            raise Error(f"the time cannot be {time}; give a number of seconds above 0, or None")
        if self._state.is_stale():
            self._state = _start_of(self._origin).restore(*self._state.save())
        replies = list(follow(self._state.ask(heuristic, time or 0)))
        if not replies:
            raise MemoryError
        record = replies[0][0]
        if "reason" in record:
            raise (Error if record["status"] == "error" else LimitError)(reword(record["reason"]))
        return record

    def _item(self) -> Json:
        return self.puzzle._item()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._state.equals(other._state)

    def __hash__(self) -> int:
        return self._state.hash()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle, (self._origin, *self._state.save())

    def __repr__(self) -> str:
        return f"<Position of {self._origin.plugin}: {self._state.board()}>"

    def __str__(self) -> str:
        rows = self.board
        width = max(len(label) for row in rows for label in row)
        return "\n".join(" ".join(label.rjust(width) for label in row) for row in rows)

    def _repr_svg_(self) -> str | None:
        try:
            return self.puzzle._repr_svg_()
        except Error:
            return None
