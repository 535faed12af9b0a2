"""Solve, check, grade and make sliding-tile, block and coin puzzles.

>>> import slidengine
>>> slidengine.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
31

A puzzle may be a board (nested lists, a flat list or a numpy array), a text in any format that the
program reads, a dict with the keys of a puzzle file, a `pathlib.Path`, an open file, or a `Puzzle`,
`Position` or result. A `str` is always the text itself, and never the name of a file.

Any flag of the program's commands is a keyword argument: `--new-layouts` is `new_layouts=True`.
A trailing underscore is dropped, as in `from_="korf"`.
"""

from slidengine._commands import (
    count,
    explore,
    generate,
    grade,
    grade_many,
    solve,
    solve_many,
    validate,
    validate_many,
)
from slidengine._engine import __version__, get_include, load_plugin, plugins
from slidengine._errors import AssumedWarning, Error, LimitError
from slidengine._files import dump, load, load_many, render
from slidengine._inputs import Board, PuzzleLike
from slidengine._pictures import Picture
from slidengine._position import Position
from slidengine._puzzle import Puzzle
from slidengine._records import Progress
from slidengine._results import Census, Grade, Result, Solution, Stats, Verdict, Waste

__all__ = [
    "AssumedWarning",
    "Board",
    "Census",
    "Error",
    "Grade",
    "LimitError",
    "Picture",
    "Position",
    "Progress",
    "Puzzle",
    "PuzzleLike",
    "Result",
    "Solution",
    "Stats",
    "Verdict",
    "Waste",
    "__version__",
    "count",
    "dump",
    "explore",
    "generate",
    "get_include",
    "grade",
    "grade_many",
    "load",
    "load_many",
    "load_plugin",
    "plugins",
    "render",
    "solve",
    "solve_many",
    "validate",
    "validate_many",
]

# Tracebacks and pickles then give the public names, which hold from release to release.
for _public in map(globals().get, __all__):
    if getattr(_public, "__module__", "").startswith("slidengine."):
        _public.__module__ = __name__
