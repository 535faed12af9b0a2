"""Reading, writing and drawing puzzles."""

import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import IO, Any, Literal, TypeAlias

from slidengine._commands import Puzzles, Rules, stream
from slidengine._errors import Error
from slidengine._inputs import BoardLike, PuzzleLike
from slidengine._pictures import Picture, draw
from slidengine._puzzle import Puzzle, puzzle_of, read, to_items

Destination: TypeAlias = str | os.PathLike[str] | IO[str]


def load(
    source: PuzzleLike,
    /,
    *,
    goal: BoardLike | None = None,
    rules: Rules | None = None,
    from_: str | None = None,
    **options: Any,
) -> Puzzle:
    """Read one puzzle or log, and check it.

    Args:
        source: As for `solve`, as are `goal` and `rules`. Name a file with `pathlib.Path`.
        from_: The format, such as "korf", if the content should not decide.
        **options: Any other flag of `slidengine convert`, such as `blank` or `legend`.
    """
    options.update(goal=goal, rules=rules, from_=from_)
    (item,) = to_items([source], options)
    return read(item, options)


def load_many(sources: Puzzles, /, **options: Any) -> Generator[Puzzle, None, None]:
    """Yield the puzzles of a text, a file, a folder or an iterable of those, as `load` would."""
    with closing(stream("convert", sources, options)) as records:
        yield from map(puzzle_of, records)


def _ending(file: Destination | None) -> str:
    is_named = isinstance(file, str | os.PathLike)
    return os.path.splitext(str(file))[1].lower() if is_named else ""


def _write(text: str, file: Destination | None) -> None:
    if isinstance(file, str | os.PathLike):
        with open(file, "w", encoding="utf-8", newline="") as opened:
            opened.write(text)
    elif file is not None:
        file.write(text)


def _holds_puzzles(value: object) -> bool:
    """Tell a collection of puzzles from the rows of one board."""
    if isinstance(value, str) or not isinstance(value, Sequence):
        return isinstance(value, Iterator)
    return not value or isinstance(value[0], Mapping | os.PathLike) or hasattr(value[0], "_item")


def dump(
    puzzles: Puzzles, /, *, to: str | None = None, file: Destination | None = None, **options: Any
) -> str:
    """Return puzzles, logs or solutions as the text of a file.

    Args:
        puzzles: One, as for `solve`; or an iterator, or a list of `Puzzle`s or results.
        to: The format. The default is "json" for a `file` in .json or .jsonl, and otherwise "yaml".
        file: A path or an open file to write it to, once all of it is ready.
        **options: Any other flag of `slidengine convert`.
    """
    options["to"] = to or ("json" if _ending(file) in {".json", ".jsonl"} else "yaml")
    options["join"] = True
    batch = puzzles if _holds_puzzles(puzzles) else [puzzles]
    text = "".join(record.get("text", "") for record in stream("convert", batch, options))
    _write(text, file)
    return text


def render(
    puzzle: PuzzleLike,
    /,
    *,
    picture: Literal["svg", "html"] | None = None,
    file: Destination | None = None,
    solve: bool = False,
    steps: bool = False,
    **options: Any,
) -> Picture:
    """Draw a puzzle, a log or a solution, and return the picture's text.

    Args:
        puzzle: As for `solve`.
        picture: "svg", or "html" for a page that plays the moves. The default is "html" for a
            `file` in .html, and otherwise "svg".
        file: A path or an open file to write it to.
        solve: Draw a solution, in place of the puzzle's own moves.
        steps: Draw every position.
        **options: Any other flag of `slidengine render`.
    """
    ending = _ending(file)
    if picture is None and ending in {".png", ".pdf", ".gif"}:
        raise Error(f"only the program draws {ending} files; give a name in .svg or .html")
    options["picture"] = picture or ("html" if ending in {".html", ".htm"} else "svg")
    options.update(solve=solve, steps=steps)
    (item,) = to_items([puzzle], options)
    drawn = draw(item, options)
    _write(drawn, file)
    return drawn
