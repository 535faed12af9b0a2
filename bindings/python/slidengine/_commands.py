"""The commands that answer questions, for one puzzle and for a batch."""

import os
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from typing import IO, Any, TypeAlias, TypeVar

from slidengine._engine import Listener, check, run, run_one
from slidengine._errors import Error, LimitError, reword
from slidengine._inputs import BoardLike, Moves, PuzzleLike, explain_text, to_item, to_words
from slidengine._puzzle import Puzzle, puzzle_of, read, to_items
from slidengine._records import Json, view
from slidengine._results import Census, Grade, Result, Solution, Verdict

_R = TypeVar("_R", bound=Result)

Puzzles: TypeAlias = PuzzleLike | Iterable[PuzzleLike]
Answer: TypeAlias = Moves | os.PathLike[str] | IO[str] | Puzzle | Result
Rules: TypeAlias = Mapping[str, Any]


def _is_one(value: object) -> bool:
    is_iterable = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return not is_iterable or hasattr(value, "read")


def _each(puzzles: Any) -> Iterable[Any]:
    """A text, a path or a file may hold many, and is a batch by itself."""
    each: Iterable[Any] = [puzzles] if _is_one(puzzles) else puzzles
    return each


def stream(
    command: str, puzzles: object, keywords: dict[str, Any], strict: bool = True
) -> Generator[Json, None, None]:
    items = to_items(_each(puzzles), keywords)
    try:
        with closing(run(command, keywords, list(items) if _is_one(puzzles) else items)) as replies:
            for reply in replies:
                yield check(reply) if strict else reply[0]
    except Error as error:
        raise explain_text(puzzles, error) from None


def _views(kind: type[_R], records: Generator[Json, None, None]) -> Generator[_R, None, None]:
    with closing(records):
        for record in records:
            yield view(kind, record)


def _one(kind: type[_R], command: str, puzzle: object, keywords: dict[str, Any], batch: str) -> _R:
    (item,) = to_items([puzzle], keywords)
    return view(kind, run_one(command, keywords, item, batch)[0])


def solve(
    puzzle: PuzzleLike,
    /,
    *,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    strategy: str | None = None,
    heuristic: str | None = None,
    weight: float | None = None,
    time: float | str | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    progress: Listener | None = None,
    **options: Any,
) -> Solution:
    """Solve a puzzle, in the fewest moves if that can be proved in time.

    Args:
        puzzle: A board, text, dict, path or `Puzzle`; see the package's own help.
        goal: A name such as "blank-first", or a board, in place of the puzzle's own.
        rules: Rules over the puzzle's own, such as `{"metric": "line"}`.
        strategy: "auto" gives the best that it finds in 10 s, "optimal" takes as long as the proof
            needs, and "fast" gives a short solution at once. There are others.
        heuristic: Run plain A* or IDA* with this one, such as "manhattan", and count its nodes.
        weight: The same, with the heuristic times this.
        time: The limit in seconds, or as in "5m".
        memory: The limit in bytes, or as in "2G".
        jobs: The number of threads. The default is all cores.
        progress: It gets a `Progress` up to 100 times a second, on your thread. To stop, raise.
        **options: Any other flag of `slidengine run`.

    Raises:
        Error: For bad input. An unsolvable puzzle or a limit is a status, not an error.
    """
    options.update(goal=goal, rules=rules, strategy=strategy, heuristic=heuristic, weight=weight)
    options.update(time=time, memory=memory, jobs=jobs, progress=progress)
    return _one(Solution, "run", puzzle, options, "use solve_many()")


def solve_many(
    puzzles: Puzzles, /, *, strict: bool = True, **options: Any
) -> Generator[Solution, None, None]:
    """Solve puzzles on all cores, and yield their solutions in order.

    It reads only a few hundred puzzles a core ahead of you. Closing or dropping it stops the work.

    Args:
        puzzles: Any iterable of puzzles, even an endless one; or a text, file or folder of them.
        strict: If false, a bad puzzle is not raised, but gets a result with the status "error".
        **options: As for `solve`. The time limit is for each puzzle.
    """
    return _views(Solution, stream("run", puzzles, options, strict))


def count(
    puzzle: PuzzleLike,
    /,
    *,
    list: int | None = None,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    time: float | str | None = None,
    **options: Any,
) -> Solution:
    """Count a puzzle's shortest solutions, exactly. The result has the number as `count`.

    Args:
        puzzle: As for `solve`, as are the other arguments.
        list: Also give up to this many of them, as `solutions`.
    """
    options.update(count=True, list=list, goal=goal, rules=rules, time=time)
    return _one(Solution, "run", puzzle, options, "use solve_many() with count=True")


_READING = ("goal", "rules", "rule", "from_", "blank", "legend", "scramble", "puzzle", "size")


def validate(
    puzzle: PuzzleLike,
    /,
    moves: Moves | None = None,
    *,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    **options: Any,
) -> Verdict:
    """Check a puzzle without searching, and replay any moves.

    Args:
        puzzle: As for `solve`, as are `goal` and `rules`. It may be a log, or a `Solution`.
        moves: A string or a list, in place of the puzzle's own.
        **options: Any other flag of `slidengine validate`. `--moves blank` is `moves_="blank"`.
    """
    options.update(goal=goal, rules=rules)
    batch = "use validate_many()"
    if moves is not None:
        reading = {name: options.pop(name, None) for name in _READING}
        (item,) = to_items([puzzle], reading)
        reading["plugin"] = options.get("plugin")
        puzzle = read(item, reading, batch)._item() | {"moves": to_words(moves)}
    return _one(Verdict, "validate", puzzle, options, batch)


def validate_many(
    puzzles: Puzzles, /, *, strict: bool = True, **options: Any
) -> Generator[Verdict, None, None]:
    """Check puzzles and replay logs, as `solve_many` solves them."""
    return _views(Verdict, stream("validate", puzzles, options, strict))


def _to_answer(answer: object) -> object:
    if isinstance(answer, Iterable) and not _is_one(answer):
        return to_words(answer)
    return to_item(answer)


def _against(puzzle: object, keywords: dict[str, Any]) -> dict[str, Any]:
    (item,) = to_items([puzzle], keywords)
    return {"grade": True, **keywords, "against": item}


def grade(
    puzzle: PuzzleLike,
    /,
    moves: Answer | None = None,
    *,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    time: float | str | None = None,
    **options: Any,
) -> Grade:
    """Replay moves, find the optimum, and show each move that wasted distance.

    Args:
        puzzle: As for `solve`, as are `goal` and `rules`.
        moves: A list, a log, or an answer's text or path, which may have headings and prose. The
            default is the puzzle's own moves.
        time: The limit, by default 10 s, for the optimum and again for the moves.
        **options: Any other flag of `slidengine validate`.
    """
    options.update(goal=goal, rules=rules, time=time)
    if moves is None:
        return _one(Grade, "validate", puzzle, {**options, "grade": True}, "give one of them")
    keywords = _against(puzzle, options)
    try:
        return view(Grade, run_one("validate", keywords, _to_answer(moves), "use grade_many()")[0])
    except Error as error:
        raise explain_text(puzzle, error) from None


def grade_many(
    puzzle: PuzzleLike,
    answers: Iterable[Answer] | os.PathLike[str],
    /,
    *,
    strict: bool = True,
    **options: Any,
) -> Generator[Grade, None, None]:
    """Grade many answers to one puzzle, whose optimum is found once, and yield them in order.

    Args:
        puzzle: As for `grade`, as are the options.
        answers: Any iterable of what `grade` takes as moves, or a folder with a file for each.
        strict: As for `solve_many`.
    """
    items = map(_to_answer, _each(answers))
    return _views(Grade, stream("validate", items, _against(puzzle, options), strict))


def explore(
    puzzle: PuzzleLike,
    /,
    *,
    hardest: bool = False,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    time: float | str | None = None,
    **options: Any,
) -> Census:
    """Count the positions that the start can reach, by distance. There is no default time limit.

    Args:
        puzzle: As for `solve`, as are the other arguments.
        hardest: Count by distance to the goal instead, so the farthest are the hardest starts.
        **options: Any other flag of `slidengine explore`.
    """
    options.update(hardest=hardest, goal=goal, rules=rules, time=time)
    return _one(Census, "explore", puzzle, options, "give one of them")


def generate(
    plugin: str | None = None,
    /,
    *,
    like: PuzzleLike | None = None,
    size: str | tuple[int, int] | None = None,
    count: int | None = None,
    length: int | range | str | None = None,
    seed: int | None = None,
    goal: str | None = None,
    rules: Rules | None = None,
    time: float | str | None = None,
    **options: Any,
) -> Generator[Puzzle, None, None]:
    """Yield puzzles that are proved solvable, as they are made.

    Args:
        plugin: The kind of puzzle, such as "fifteen".
        like: Or a puzzle whose pieces, rules and goal they are to have.
        size: As in "4x3", or the width and the height.
        count: How many; by default one.
        length: Make different puzzles whose optimum is this, or in this range.
        seed: The same seed gives the same puzzles on any machine.
        goal: The name of a goal.
        rules: The plugin's rules.
        time: The longest wait for the next puzzle; by default 30 s.
        **options: Any other flag of `slidengine generate`, or `progress`.

    Raises:
        LimitError: After the puzzles that were made in time, if they are too few.
    """
    options.update(like=like, size=size, count=count, length=length, seed=seed)
    options.update(goal=goal, rules=rules, time=time)
    if plugin is None and like is None:
        raise Error('no kind of puzzle is named; give one, as in generate("fifteen"), or like=')
    try:
        with closing(run("generate", options, arguments=[plugin] if plugin else [])) as replies:
            for record in map(check, replies):
                if "result" in record:
                    raise LimitError(reword(record["result"]["reason"]))
                yield puzzle_of(record)
    except Error as error:
        raise explain_text(like, error) from None
