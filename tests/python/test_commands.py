"""The commands' inputs, results, errors and warnings."""

import array
import copy
import io
import json
import logging
import pickle
import warnings

import pytest
from support import EASY, ENDLESS, EXAMPLES, HARDEST

import slidengine
from slidengine import AssumedWarning, Error, Puzzle

FLAT = [4, 1, 3, 7, 2, 6, 0, 5, 8]


@pytest.mark.parametrize(
    "puzzle",
    [
        EASY,
        ((4, 1, 3), (7, 2, 6), (None, 5, 8)),
        ["413", "726", ".58"],
        "4 1 3/7 2 6/0 5 8",
        "start = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]",
        {"puzzle": "fifteen", "start": EASY},
        io.StringIO("4 1 3\n7 2 6\n0 5 8\n"),
    ],
)
def test_any_form_of_a_board_is_solved(puzzle):
    assert slidengine.solve(puzzle).moves == tuple("DDLUUL")


@pytest.mark.parametrize("kind", ["int8", "uint8", "int16", ">u2", "int32", "uint64"])
def test_numpy_arrays_of_any_integer_type(kind):
    numpy = pytest.importorskip("numpy")
    board = numpy.array(EASY, dtype=kind)
    assert slidengine.solve(board, time=numpy.float32(5)).length == 6
    assert slidengine.solve(numpy.asfortranarray(board)).length == 6
    assert slidengine.solve([list(row) for row in board]).length == 6
    assert [each.length for each in slidengine.solve_many(numpy.stack([board] * 2))] == [6, 6]
    with pytest.warns(AssumedWarning, match="3x3"):
        assert slidengine.solve(board.ravel()).length == 6


def test_flat_boards_give_one_warning_between_them():
    with pytest.warns(AssumedWarning) as seen:
        list(slidengine.solve_many([FLAT, array.array("B", [1, 2, 3, 4, 5, 6, 7, 0, 8])]))
    assert len({str(warning.message) for warning in seen}) == 1


@pytest.mark.parametrize("start", [EASY, FLAT, "413/726/058", EXAMPLES])
@pytest.mark.parametrize("goal", [[[4, 1, 3], [0, 2, 6], [7, 5, 8]], "413026758"])
def test_a_goal_may_be_a_board(start, goal, tmp_path):
    if start is EXAMPLES:
        start = tmp_path / "board.yaml"
        start.write_text("{puzzle: fifteen, start: 413/726/.58, expect: {length: 6}}")
    solution = slidengine.solve(start, goal=goal)
    assert (solution.moves, solution.expect_met) == (("D",), None)


def test_labels_that_need_their_goal():
    assert slidengine.solve("a b/. c", goal="a b/c .").moves == ("L",)


def test_a_str_is_never_a_path():
    path = EXAMPLES / "klotski.yaml"
    assert slidengine.solve(path).length == 81
    for command in (slidengine.solve, slidengine.load, lambda x: next(slidengine.solve_many(x))):
        with pytest.raises(Error, match=r"give pathlib\.Path\(.*klotski"):
            command(str(path))


def test_an_error_has_its_place_and_mend(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text("puzzle: fifteen\nstart: 1 2/3 .\nrules: {metrik: line}\n")
    with pytest.raises(Error) as caught:
        slidengine.solve(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(path), 3, 9)
    assert (error.problem, error.mend) == ("unknown rule 'metrik'", "did you mean 'metric'?")
    assert str(error) == f"{path}:3:9: {error.problem}; {error.mend}"


def test_an_error_cannot_drive_a_terminal(tmp_path):
    with pytest.raises(Error, match=r"\\x1b\[2J"):
        slidengine.solve(tmp_path / "\x1b[2J")


@pytest.mark.parametrize(
    "puzzle",
    [None, 5, "", [], [[1, 2], [3]], {1, 2}, b"12/3.", "1\0", "\ud800", [[float("nan")]], object()],
)
def test_all_bad_input_is_one_exception(puzzle):
    with pytest.raises(Error):
        slidengine.solve(puzzle)


def test_options_are_the_librarys_to_check():
    with pytest.raises(Error, match="did you mean 'time'"):
        slidengine.solve(EASY, tiem=5)
    with pytest.raises(Error, match="checkpoint_every= needs a checkpoint"):
        slidengine.solve(EASY, checkpoint_every=5)
    log = {"puzzle": "fifteen", "start": EASY, "moves": "L"}
    assert slidengine.solve(log, continue_=True).moves[:2] == ("L", "R")
    assert slidengine.solve(EASY, rules={"metric": "line"}).length == 4
    cycles = {"puzzle": "cycles", "start": "2 1 3"}
    assert slidengine.solve(cycles, rules={"moves": {"A": "(2 3)", "B": "(1 2)"}}).moves == ("B",)


def test_several_puzzles_are_not_cut_to_one():
    with pytest.raises(Error, match="solve_many"):
        slidengine.solve([EASY, EASY])


def test_what_is_assumed_is_a_warning_at_the_callers_line(caplog):
    with pytest.warns(AssumedWarning, match="goal='blank-first'") as seen:
        solution = slidengine.solve([[1, 0, 2], [3, 4, 5], [6, 7, 8]])
    assert (seen[0].filename, solution.assumed) == (__file__, (str(seen[0].message),))
    with pytest.warns(AssumedWarning, match="3x3"):
        slidengine.load(FLAT)
    with warnings.catch_warnings(), caplog.at_level(logging.INFO, "slidengine"):
        warnings.simplefilter("error")
        slidengine.load(EASY)
    assert "blank-last" in caplog.text


def test_unsolvable_and_unknown_are_results():
    odd = slidengine.solve("2 1/3 .", goal="blank-last")
    assert (bool(odd), odd.status, odd.length) == (False, "unsolvable", None)
    assert "parity" in odd.reason
    late = slidengine.solve(ENDLESS, time=0.01)
    assert (late.status, late.optimal) == ("unknown", False)
    assert late.lower_bound > 100


def test_results_are_frozen_values():
    solution = slidengine.solve(EASY)
    with pytest.raises(AttributeError):
        solution.length = 1
    solution.to_dict()["result"]["length"] = 1
    solution.puzzle.rules.clear()
    assert (solution.length, solution.puzzle.rules) == (6, {"metric": "tile"})
    assert {solution, pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution)} == {solution}
    assert solution.puzzle == Puzzle(EASY) == slidengine.load(EASY) != Puzzle(HARDEST)


def test_count_and_explore():
    counted = slidengine.count(HARDEST, goal="blank-last", list=50)
    assert counted.count == len(set(counted.solutions)) == 40
    census = slidengine.explore("1 2/3 .", hardest=True)
    assert (census.states, census.histogram) == (12, (1, 2, 2, 2, 2, 2, 1))
    assert census.farthest == (((".", "3"), ("2", "1")),)


def test_a_number_of_any_size():
    assert slidengine._records.parse('{"count": 1%s}' % ("0" * 5000))["count"] == 10**5000


def test_validate():
    assert slidengine.validate(EASY).status == "valid"
    assert slidengine.validate(EASY, []).status == "incomplete"
    assert slidengine.validate(EASY, "U U R D D R", moves_="blank")
    assert slidengine.validate(slidengine.solve(EASY)).length == 6
    illegal = slidengine.validate(EASY, iter("DDD"))
    assert (illegal.step, illegal.board[0]) == (3, (".", "1", "3"))


def test_grade():
    with pytest.warns(AssumedWarning, match="line 1 is not part"):
        grade = slidengine.grade(EASY, "Let me think.\nThe answer is: Down, Up, D D L U U L")
    assert (grade.length, grade.optimum, grade.complete) == (8, 6, True)
    assert [(each.step, each.cost, each.better) for each in grade.wasted] == [(2, 2, "D")]
    assert slidengine.grade(Puzzle(EASY, moves=grade.moves)).wasted == grade.wasted
    with pytest.raises(Error, match="row 2 has"):
        slidengine.grade([[1, 2], [3]], "L")


def test_generate():
    def make():
        return list(
            slidengine.generate("fifteen", size=(3, 2), length=range(5, 7), count=4, seed=1)
        )

    assert make() == make()
    lengths = [slidengine.solve(puzzle).length for puzzle in make()]
    assert lengths == [puzzle.expected_length for puzzle in make()]
    assert set(lengths) == {5, 6}
    assert next(slidengine.generate(like=EXAMPLES / "klotski.yaml", length=3)).plugin == "blocks"
    with pytest.raises(slidengine.LimitError):
        list(slidengine.generate("fifteen", size="6x6", length=200, time=0.01))


def test_every_example_survives_dump_and_load(tmp_path):
    puzzles = list(slidengine.load_many(EXAMPLES))
    assert {puzzle.plugin for puzzle in puzzles} == set(slidengine.plugins())
    assert list(slidengine.load_many(slidengine.dump(puzzles))) == puzzles
    slidengine.dump(iter(puzzles), file=tmp_path / "all.jsonl")
    lines = (tmp_path / "all.jsonl").read_text().splitlines()
    assert [slidengine.load(json.loads(line)) for line in lines] == puzzles


def test_a_failed_dump_leaves_the_file(tmp_path):
    path = tmp_path / "kept"
    path.write_text("kept")
    with pytest.raises(Error, match="rush cannot hold"):
        slidengine.dump(EASY, to="rush", file=path)
    with pytest.raises(Error, match="holds one puzzle"):
        slidengine.dump([Puzzle(EASY)] * 2, to="burns", file=path)
    assert path.read_text() == "kept"


def test_a_format_that_is_one_document():
    pack = json.loads(slidengine.dump([Puzzle(EASY), Puzzle(HARDEST)], to="pack"))
    assert len(pack["levels"]) == 2
    with pytest.raises(Error, match="use dump"):
        next(slidengine.generate("fifteen", size="2x2", to="pack"))
