"""Lazy batches, and their ends."""

import itertools
import threading

import pytest
from support import EASY, ENDLESS

import slidengine
from slidengine import Error

NEARLY = "1 2 3/4 5 6/7 . 8"


def test_results_keep_their_order_and_their_files(tmp_path):
    (tmp_path / "a.yaml").write_text("{puzzle: fifteen, start: 12/.3}\n")
    (tmp_path / "b.txt").write_text(NEARLY)
    results = list(slidengine.solve_many([EASY, tmp_path, NEARLY] * 200, goal="blank-last"))
    assert [each.length for each in results] == [6, 1, 1, 1] * 200
    names = ["<puzzle 1>", str(tmp_path / "a.yaml"), str(tmp_path / "b.txt"), "<puzzle 3>"]
    assert [each.file for each in results[:4]] == names
    assert list(slidengine.solve_many([])) == []


def test_an_endless_input_is_read_lazily_and_on_the_callers_thread():
    threads = set()

    def boards():
        while True:
            threads.add(threading.current_thread())
            yield EASY

    batch = slidengine.validate_many(boards())
    assert not threads
    assert sum(map(bool, itertools.islice(batch, 3000))) == 3000
    assert threads == {threading.current_thread()}
    assert next(slidengine.generate("fifteen", count=10**15)).plugin == "fifteen"


def test_a_bad_puzzle_is_raised_in_its_turn_or_yielded():
    puzzles = [EASY, "1 2/3", None, "1\0", NEARLY]
    batch = slidengine.solve_many(puzzles)
    assert next(batch).length == 6
    with pytest.raises(Error, match="<puzzle 2>:1:5: row 2"):
        next(batch)
    results = list(slidengine.solve_many(puzzles, strict=False))
    assert [each.length for each in results] == [6, None, None, None, 1]
    assert [each.error.file for each in results[1:4]] == [f"<puzzle {n}>" for n in (2, 3, 4)]
    with pytest.raises(Error, match="unknown option"):
        next(slidengine.solve_many(puzzles, strict=False, tiem=1))


def test_a_failing_input_loses_no_earlier_result():
    def boards():
        yield EASY
        raise KeyError("mine")

    batch = slidengine.solve_many(boards())
    assert next(batch).length == 6
    with pytest.raises(KeyError):
        next(batch)


def test_a_class_is_graded(tmp_path):
    (tmp_path / "ada.txt").write_text("Name: Ada\nD D L U U L")
    answers = [tmp_path, list("DUDDLUUL"), "", "U", slidengine.solve(EASY)]
    grades = [(each.status, len(each.wasted)) for each in slidengine.grade_many(EASY, answers)]
    assert grades == [
        ("solved", 0),
        ("solved", 1),
        ("incomplete", 0),
        ("illegal", 0),
        ("solved", 0),
    ]
    assert [each.optimum for each in slidengine.grade_many(EASY, tmp_path)] == [6]


def test_progress_comes_on_the_callers_thread_and_can_stop_the_work():
    def watch(progress):
        assert threading.current_thread() is threading.main_thread()
        if progress.lower_bound or progress.task:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        list(slidengine.solve_many([ENDLESS] * 3, progress=watch))
