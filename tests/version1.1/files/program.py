"""A program written against the Python package of release 1.1. program.out is what it printed."""

import pickle
import warnings
from pathlib import Path

import slidengine as se

board = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]

solution: se.Solution = se.solve(board, strategy="optimal", time=60, memory="1G", jobs=1)
print(solution.status, solution.length, solution.optimal, solution.lower_bound, *solution.moves)
print(bool(solution), solution.reason, solution.assumed, solution.expect_met, solution.file)
print(solution.stats.strategy, solution.to_dict()["result"]["length"])
stats: se.Stats = se.solve(board, heuristic="misplaced", weight=1).stats
print(stats.estimate, stats.expanded, stats.generated)
counted = se.count(board, list=2, rules={"metric": "line"}, goal="1 2 3/? ? ?/? ? ?")
print(counted.count, counted.solutions)

verdict: se.Verdict = se.validate(board, moves=["D", "R"])
print(verdict.status, verdict.step, verdict.board)
grade: se.Grade = se.grade(board, moves="D U D D L U U L")
print(grade.optimum, grade.complete, [(w.step, w.cost, w.better) for w in grade.wasted])
census: se.Census = se.explore("1 2/3 .", hardest=True)
print(census.status, census.states, census.histogram, census.farthest)

puzzle = se.Puzzle("xoxox", "xxxoo", plugin="coin-ends", name="Five", meta={"set": 1})
print(puzzle.plugin, puzzle.name, puzzle.start, puzzle.goal, puzzle.moves, puzzle.meta)
print(puzzle.rules["group"], se.load(se.dump(puzzle, to="json"), from_="json") == puzzle)
print("</svg>" in se.render(puzzle, steps=True), "</html>" in se.render(solution, picture="html"))
made = list(se.generate("fifteen", size=(3, 2), length=range(4, 6), count=2, seed=1))
print([(each.start, each.expected_length) for each in made])

print([each.length for each in se.solve_many(made)])
print([each.status for each in se.validate_many([board, "1 2/3"], strict=False)])
print([each.status for each in se.grade_many(board, ["D", solution.moves])])
print([each.plugin for each in se.load_many(Path(__file__).with_name("goals.yaml"))])

position = se.Position(board).apply("D")
print(position.legal_moves(), position.is_goal(), position.board, position.puzzle.start[2])
print(position.heuristic(), position.heuristic("misplaced"), position.distance(), position.hint())
print([(move, child.distance(time=60)) for move, child in position.successors()])

try:
    se.solve("1 2/3")
except se.Error as error:
    print(error.file, error.line, error.column, bool(error.problem), bool(error.mend))
with warnings.catch_warnings(record=True) as seen:
    se.solve([[1, 0, 2], [3, 4, 5], [6, 7, 8]])
print(seen[0].category is se.AssumedWarning, "fifteen" in se.plugins())

# These three, as release 1.1 pickled them.
saved = pickle.loads(Path(__file__).with_name("objects.pickle").read_bytes())
print(saved[0] == puzzle, saved[1].moves == solution.moves, saved[2] == position)
