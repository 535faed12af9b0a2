"""Signals, threads, forks and exits, each in an interpreter of its own."""

import os
import shutil
from pathlib import Path

import pytest
from support import run_python, run_script

import slidengine

# The work would never end, so neither would the script if anything were left running.
INTERRUPT = """
import itertools, os, signal, threading, time

def interrupt():
    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()

def in_a_table(progress, seen=[]):
    if progress.task and not seen:
        seen.append(interrupt())

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {}
except KeyboardInterrupt:
    while len(os.listdir("/proc/self/task")) > 1:
        time.sleep(0.01)
    print(slidengine.solve(EASY).length)
"""


@pytest.mark.parametrize(
    "work",
    [
        "interrupt(); slidengine.solve(ENDLESS)",
        "interrupt(); list(slidengine.solve_many(itertools.repeat(ENDLESS)))",
        "interrupt(); slidengine.Position(ENDLESS).distance()",
        "interrupt(); next(slidengine.generate('fifteen', size='6x6', length=200, time='9h'))",
        "slidengine.solve(ENDLESS, heuristic='pdb', progress=in_a_table)",
    ],
)
def test_ctrl_c_ends_the_work_and_another_thread_runs_meanwhile(work, tmp_path):
    assert run_script(tmp_path, INTERRUPT.format(work)) == "6\n"


def test_nothing_that_is_left_running_holds_up_the_exit(tmp_path):
    script = """
        import itertools, os, threading, time
        dropped = slidengine.solve_many(itertools.chain([EASY], itertools.repeat(ENDLESS)))
        next(dropped)
        del dropped
        while len(os.listdir("/proc/self/task")) > 1:
            time.sleep(0.01)

        kept = [slidengine.generate("fifteen", count=10**15),
                slidengine.solve_many(itertools.repeat(EASY))]
        kept.append(kept)
        print(next(kept[0]).plugin, next(kept[1]).length)
        began = threading.Event()
        threading.Thread(target=lambda: slidengine.solve(ENDLESS, progress=lambda _: began.set()),
                         daemon=True).start()
        began.wait()
    """
    assert run_script(tmp_path, script) == "fifteen 6\n"


def test_a_fork_in_the_midst_of_work(tmp_path, hop_plugin):
    script = f"""
        import itertools, os, sys, threading, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        slidengine.load_plugin({str(hop_plugin)!r})
        position = slidengine.Position(ENDLESS)
        threading.Thread(target=position.distance, daemon=True).start()
        near = slidengine.Position(EASY)
        batch = slidengine.generate("fifteen", count=10**15)
        next(batch)
        slidengine.solve(ENDLESS, time=0.1)
        if os.fork() == 0:
            try:
                list(batch)
            except RuntimeError as error:
                print("parent" in str(error), near.distance(), position.heuristic("misplaced"))
            print(slidengine.solve(dict(puzzle="hop", start="ab.", goal="b.a")).length)
            sys.exit()
        print(os.wait()[1], len(list(itertools.islice(batch, 2000))))
    """
    assert run_script(tmp_path, script) == "True 6 23\n2\n0 2000\n"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_with_a_plugin_of_ones_own(method, tmp_path, hop_plugin):
    script = f"""
        import multiprocessing
        from slidengine import Position
        if __name__ == "__main__":
            name = slidengine.load_plugin({str(hop_plugin)!r})
            starts = [Position(EASY), Position(slidengine.Puzzle("ab.", "b.a", plugin=name))]
            children = [start.apply(start.hint()) for start in starts]
            with multiprocessing.get_context({method!r}).Pool(2) as pool:
                print(pool.map(Position.distance, children))
                print([each.length for each in pool.map(slidengine.solve, starts)])
                print(pool.map(hash, children) == list(map(hash, children)))
                try:
                    pool.apply(slidengine.solve, ["1 2/3"])
                except slidengine.Error as error:
                    print(error.column)
    """
    assert run_script(tmp_path, script) == "[5, 1]\n[6, 2]\nTrue\n5\n"


def test_import_is_light_and_starts_no_thread(tmp_path):
    script = """
        import os, sys
        print(len(os.listdir("/proc/self/task")), slidengine.solve(EASY).length)
        print({"numpy", "logging", "inspect"} & set(sys.modules))
    """
    assert run_script(tmp_path, script) == "1 6\nset()\n"


@pytest.mark.parametrize(
    ("library", "package"), [("libyaml-0.so.2", "libyaml-0-2"), ("libxxhash.so.0", "libxxhash0")]
)
def test_a_missing_library_is_named_by_its_package(library, package, tmp_path):
    """A copy of the module asks for a version that no machine has."""
    copy = shutil.copytree(Path(slidengine.__file__).parent, tmp_path / "slidengine")
    module = copy / "_native.abi3.so"
    module.write_bytes(module.read_bytes().replace(library.encode(), f"{library[:-1]}9".encode()))
    script = "try: import slidengine\nexcept ImportError as error: print(error)"
    said = run_python("-c", script, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert said.endswith(f"on Debian, install {package[:-1]}9\n")
