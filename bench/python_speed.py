"""Times the Python package. docs/performance.md explains the figures."""

import argparse
import compileall
import os
import pickle
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import slidengine

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]

SOLVE_FILE = """
import sys, slidengine
def rows(line):
    cells = list(map(int, line.split()[-16:]))
    return [cells[first:first + 4] for first in range(0, 16, 4)]
boards = map(rows, open(sys.argv[1]))
assert all(s.optimal for s in slidengine.solve_many(boards, goal="blank-first", strategy="optimal"))
"""


def time_process(*command: str) -> tuple[float, float]:
    """Return its CPU time and its wall time."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - started
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def time_calls(call: Callable[[], object], count: int) -> float:
    """Return the mean CPU time, on all threads."""
    call()
    started = time.process_time()
    for _ in range(count):
        call()
    return (time.process_time() - started) / count


def race_batch(program: str, count: int) -> str:
    """The first run builds any tables, and is not counted."""
    boards = slidengine.generate("fifteen", size="4x4", goal="blank-first", count=count, seed=1)
    with tempfile.NamedTemporaryFile() as file:
        slidengine.dump(boards, to="korf", file=file.name)
        theirs = (program, "run", file.name, "--strategy", "optimal", "--format", "json")
        ours = (sys.executable, "-c", SOLVE_FILE, file.name)
        runs = [time_process(*command) for command in (theirs, *[ours, theirs] * 4)]
    (cpu, wall), (their_cpu, their_wall) = min(runs[1::2]), min(runs[2::2])
    return (
        f"{cpu:.2f} s of CPU, {cpu / their_cpu:.2f} times the program's; "
        f"wall time {wall:.2f} s, {wall / their_wall:.2f} times"
    )


def time_step(count: int) -> float:
    position = slidengine.Position("14 1 9 6/4 8 12 5/7 2 3 ./10 11 13 15")
    started = time.process_time()
    for step in range(count):
        moves = position.legal_moves()
        position = position.apply(moves[step * step % 7 % len(moves)])
        position.is_goal()
    return (time.process_time() - started) / count


def time_import() -> float:
    script = (
        "import time; t = time.process_time(); import slidengine; print(time.process_time() - t)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", script]) for _ in range(5)]
    return statistics.median(map(float, runs))


def measure_growth(count: int) -> int:
    """Return the bytes that the process gains over so many calls, after a tenth as many."""
    puzzle = slidengine.load("1 2 3/4 . 5")
    position = slidengine.Position(puzzle)
    calls: list[Callable[[], object]] = [
        lambda: slidengine.solve(puzzle),
        lambda: slidengine.validate(puzzle),
        lambda: slidengine.Position(puzzle),
        lambda: pickle.loads(pickle.dumps(position)),
        lambda: position.apply("L"),
        lambda: position.board,
        position.legal_moves,
        position.heuristic,
        position.distance,
        position.hint,
    ]
    sizes = []
    for total in (count // 10, count):
        for number in range(total):
            calls[number % len(calls)]()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        sizes.append(pages * os.sysconf("SC_PAGESIZE"))
    return sizes[1] - sizes[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the slidengine to compare with")
    parser.add_argument("--boards", type=int, default=5000, help="in the batch")
    parser.add_argument("--calls", type=int, default=1_000_000, help="for the growth in memory")
    flags = parser.parse_args()
    compileall.compile_dir(slidengine.__path__[0], quiet=1)  # As pip does.
    print(f"Python, {flags.boards} random 4x4 boards: {race_batch(flags.program, flags.boards)}")
    solve = time_calls(lambda: slidengine.solve(HARDEST, goal="blank-last"), 2000)
    print(f"Python, the hardest 3x3 board: {solve * 1e3:.3f} ms")
    print(f"Python, a step: {time_step(100_000) * 1e6:.2f} microseconds")
    print(f"Python, import: {time_import() * 1e3:.1f} ms")
    print(f"Python, growth over {flags.calls} calls: {measure_growth(flags.calls) // 1024} kB")


if __name__ == "__main__":
    main()
