"""What the commands give."""

from typing import ClassVar, Literal, TypeAlias

from slidengine._errors import Error, reword
from slidengine._inputs import Board, to_board
from slidengine._puzzle import Puzzle, PuzzleRecord, puzzle_of
from slidengine._records import Json, Record, view

Status: TypeAlias = Literal[
    "solved", "valid", "explored", "unsolvable", "illegal", "incomplete", "unknown", "error"
]


class Result(PuzzleRecord):
    """What became of one puzzle. It is true if its status is solved, valid or explored.

    It can stand for its puzzle and moves, as in `render(solve(board))`.
    """

    __slots__ = ()

    @property
    def _result(self) -> Json:
        result: Json = self._data["result"]
        return result

    def __bool__(self) -> bool:
        return self.status in {"solved", "valid", "explored"}

    @property
    def status(self) -> Status:
        """The answer. "unknown" means that a limit came first; "unsolvable" is proved."""
        status: Status = self._result["status"]
        return status

    @property
    def reason(self) -> str | None:
        """Why it is not true."""
        return reword(self._result["reason"]) if "reason" in self._result else None

    @property
    def error(self) -> Error | None:
        """What would have been raised, in a batch with `strict=False`."""
        if self.status != "error":
            return None
        file, line, column = map(self._data.get("source", {}).get, ("file", "line", "column"))
        return Error(self.reason or "", file, line or None, column)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle, without any moves. It raises `error` if there is none."""
        if "start" not in self._data:
            raise self.error or Error("this result has no puzzle")
        return puzzle_of(self._data, "moves")

    @property
    def file(self) -> str | None:
        """The file that it came from, or a name such as `<puzzle 3>` for the third item given."""
        source: dict[str, str] = self._data.get("source", {})
        return source.get("file")

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves, in the plugin's notation."""
        return tuple(self._data.get("moves", ()))

    @property
    def length(self) -> int | None:
        """The number of moves, if the status is solved or incomplete."""
        return self._result.get("length")

    @property
    def assumed(self) -> tuple[str, ...]:
        """The readings that you may not have meant. Each also comes as an `AssumedWarning`."""
        return tuple(map(reword, self._result.get("assumed", ())))

    @property
    def expect_met(self) -> bool | None:
        """Whether the puzzle's `expect` holds, if that could be judged."""
        return self._result.get("expect_met")


class Stats(Record):
    """What a search cost. The last three need `heuristic=` or `weight=`."""

    __slots__ = ()
    _SHOWN = ("strategy", "nodes", "seconds", "estimate", "expanded", "generated")

    @property
    def strategy(self) -> str | None:
        """The strategy, or None if there was no search."""
        return self._data.get("strategy")

    @property
    def nodes(self) -> int:
        """The positions looked at."""
        return int(self._data.get("nodes", 0))

    @property
    def seconds(self) -> float:
        """The time taken."""
        return float(self._data.get("seconds", 0))

    @property
    def estimate(self) -> int | None:
        """The heuristic's value at the start."""
        return self._data.get("estimate")

    @property
    def expanded(self) -> int | None:
        """The nodes whose moves were listed."""
        return self._data.get("expanded")

    @property
    def generated(self) -> int | None:
        """Their children, but for a node's own parent."""
        return self._data.get("generated")


class Solution(Result):
    """What `solve` and `count` give: solved, unsolvable or unknown."""

    __slots__ = ()
    _SHOWN = ("status", "length", "optimal", "count", "moves", "reason")

    @property
    def optimal(self) -> bool:
        """Whether the moves are proved to be the fewest."""
        return bool(self._result.get("optimal"))

    @property
    def lower_bound(self) -> int | None:
        """No solution is shorter."""
        return self._result.get("lower_bound")

    @property
    def count(self) -> int | None:
        """How many shortest solutions there are, if that was asked and found."""
        return self._result.get("count")

    @property
    def solutions(self) -> tuple[tuple[str, ...], ...]:
        """The shortest solutions that `list=` asked for."""
        return tuple(map(tuple, self._result.get("solutions", ())))

    @property
    def stats(self) -> Stats:
        """What the search cost."""
        return view(Stats, self._result.get("stats", {}))


class Verdict(Result):
    """What `validate` gives: valid or unsolvable; for moves, solved, incomplete or illegal."""

    __slots__ = ()
    _SHOWN: ClassVar[tuple[str, ...]] = ("status", "length", "step", "reason")

    @property
    def step(self) -> int | None:
        """The number of the illegal move, from 1."""
        return self._result.get("step")

    @property
    def board(self) -> Board | None:
        """The position in which that move was tried."""
        return to_board(self._result["board"]) if "board" in self._result else None


class Waste(Record):
    """A move that did not bring the goal nearer."""

    __slots__ = ()
    _SHOWN = ("step", "cost", "better")

    @property
    def step(self) -> int:
        """Its number, from 1."""
        return int(self._data["move"])

    @property
    def cost(self) -> int | None:
        """The moves that it adds to the best solution, or None if it leaves none."""
        return self._data.get("cost")

    @property
    def better(self) -> str | None:
        """A move that would have wasted nothing, if there is one."""
        return self._data.get("better")


class Grade(Verdict):
    """What `grade` gives: a verdict on moves, and how they compare with the best."""

    __slots__ = ()
    _SHOWN = ("status", "length", "optimum", "wasted", "step", "reason")

    @property
    def _grade(self) -> Json:
        grade: Json = self._result.get("grade", {})
        return grade

    @property
    def optimum(self) -> int | None:
        """The length of a shortest solution, if one was found and proved."""
        return self._grade.get("optimum")

    @property
    def wasted(self) -> tuple[Waste, ...]:
        """The moves that wasted distance, in order."""
        return tuple(view(Waste, waste) for waste in self._grade.get("wasted", ()))

    @property
    def complete(self) -> bool:
        """Whether the grading ended before any limit. If not, `wasted` may lack some."""
        return bool(self._grade.get("complete"))


class Census(Result):
    """What `explore` gives: explored, or unknown with the distances that were finished."""

    __slots__ = ()
    _SHOWN = ("status", "states", "histogram", "reason")

    @property
    def states(self) -> int:
        """The number of positions."""
        return int(self._result.get("states", 0))

    @property
    def histogram(self) -> tuple[int, ...]:
        """The number at each distance from 0."""
        return tuple(self._result.get("histogram", ()))

    @property
    def farthest(self) -> tuple[Board, ...]:
        """Up to twenty of the farthest positions."""
        return tuple(map(to_board, self._result.get("farthest", ())))
