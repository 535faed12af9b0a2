"""Stepping a position, and its value, heuristics and distance."""

import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EASY, ENDLESS, EXAMPLES, HARDEST

import slidengine
from slidengine import Error, Position

SMALL_GAMES = [
    "1 2 3/4 . 5",
    "{puzzle: fifteen, start: 4 1 3/2 . 5, goal: '1 2 ?/? ? ?', rules: {metric: line}}",
    "{puzzle: coin-ends, start: xoxoxox}",
    "{puzzle: twiddle, start: 2 1 3/4 5 6}",
    "{puzzle: sixteen, start: 2 1/3 4}",
    "{puzzle: blocks, start: a a ./b . ./b c ., goal: . . b/. . b/. . .}",
    "{puzzle: tile-graph, start: a b/. c, goal: b a/. c}",
    "{puzzle: cycles, start: 3 1 2 4, rules: {moves: {A: (1 2 3 4), B: (1 2)}, turns: forward}}",
    EXAMPLES / "rewrite-toads.yaml",
]


def map_by_hand(start):
    """Return the distance of all that the start can reach."""
    children = {start: None}
    queue = [start]
    for position in queue:
        children[position] = [child for _, child in position.successors()]
        for child in children[position]:
            if child not in children:
                children[child] = None
                queue.append(child)
    distances = {position: 0 if position.is_goal() else math.inf for position in queue}
    before = None
    while distances != before:
        before = distances
        distances = {
            position: min([known, *(before[child] + 1 for child in children[position])])
            for position, known in before.items()
        }
    return distances


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_distances_hints_and_heuristics_agree_with_exhaustive_search(game):
    distances = map_by_hand(Position(game))
    assert len(distances) > 5
    for position, distance in distances.items():
        assert position.heuristic() <= position.distance() == distance
        hint = position.hint()
        if 0 < distance < math.inf:
            assert distances[position.apply(hint)] == distance - 1
        else:
            assert hint is None


def test_every_example_can_be_walked_pickled_and_restated():
    choose = random.Random(1).choice
    for puzzle in slidengine.load_many(EXAMPLES):
        position = Position(puzzle)
        walk = []
        while len(walk) < 6 and position.legal_moves():
            walk.append(choose(position.legal_moves()))
            position = position.apply(walk[-1])
        assert slidengine.validate(puzzle, walk).length == len(walk)
        assert position == Position(puzzle).apply(walk) == pickle.loads(pickle.dumps(position))
        assert len(Position(position).legal_moves()) == len(position.legal_moves())


def test_positions_are_values_whatever_they_stem_from():
    walked = Position(EASY).apply("D D")
    drawn = Position("0 1 3/4 2 6/7 5 8")
    assert walked == drawn
    assert len({walked, drawn, walked.apply("L R")}) == 1
    assert walked != walked.apply("L")
    assert walked != Position(drawn, goal="snail")
    assert walked != Position(drawn, rules={"metric": "line"})
    assert walked != walked.board
    assert str(walked) == ". 1 3\n4 2 6\n7 5 8"
    assert slidengine.solve(walked).moves == tuple("LUUL")


def test_a_board_grows_to_hold_coins_that_leave_it():
    start = Position(
        {"puzzle": "coin-lattice", "start": "oo/o.", "goal": "oo/.o", "rules": {"touch": 1}}
    )
    assert start.board == (("o", "o"), ("o", "."))
    assert start.apply("r2c1>r0c1").board == (("o", "."), ("o", "o"), (".", "."))


def test_a_bad_move_is_an_error():
    for moves in ("U", "D X", "D\0", "é" * 40, None):
        with pytest.raises(Error):
            Position(EASY).apply(moves)


def test_a_pickle_that_no_longer_fits_is_refused():
    restore, (origin, saved, hashed) = Position(EASY).__reduce__()
    for wrong in (saved[:-1], saved[::-1]):
        with pytest.raises(Error, match="another release"):
            restore(origin, wrong, hashed)


@pytest.mark.parametrize("name", ["none", "misplaced", "manhattan", "walking-distance", "pdb"])
def test_a_named_heuristic_is_the_one_that_solve_uses(name):
    position = Position(EASY).apply("L D L")
    assert position.heuristic(name) == slidengine.solve(position, heuristic=name).stats.estimate


def test_refusals_and_limits():
    with pytest.raises(Error, match="use manhattan"):
        Position(EASY).heuristic("euclid")
    with pytest.raises(Error, match="above 0"):
        Position(ENDLESS).distance(time=0)
    with pytest.raises(slidengine.LimitError, match="time limit"):
        Position(ENDLESS).distance(time=0.01)


def test_a_small_puzzle_that_is_asked_about_enough_needs_no_more_searches():
    choose = random.Random(1).choice
    position = Position(EXAMPLES / "klotski.yaml")
    recalled_in_a_row = 0
    for _ in range(10_000):
        for _ in range(20):
            position = position.apply(choose(position.legal_moves()))
        recalled_in_a_row = 0 if position._state.recall() is None else recalled_in_a_row + 1
        if recalled_in_a_row == 200:
            break
        position.distance()
    assert recalled_in_a_row == 200
    assert position.distance() == slidengine.solve(position).length


def test_threads_share_a_position():
    start = Position(HARDEST)
    moves = slidengine.solve(start).moves
    with ThreadPoolExecutor(4) as pool:
        distances = pool.map(
            lambda played: start.apply(moves[:played]).distance(), range(31, -1, -1)
        )
    assert list(distances) == list(range(32))
