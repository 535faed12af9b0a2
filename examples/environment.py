"""A reinforcement-learning environment for any puzzle, and Q-learning in it.

`reset` and `step` have Gymnasium's shapes. An observation is a `Position`, so it can key a table;
a network would take its `board`. The exact distance shows how good the learned policy is.
"""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import slidengine
from slidengine import Position, Puzzle

Values = defaultdict[tuple[Position, str], float]


class Environment:
    """Each episode is the next puzzle, and each move costs 1."""

    def __init__(self, puzzles: Iterable[Puzzle], most_steps: int = 50) -> None:
        self.puzzles = iter(puzzles)
        self.most_steps = most_steps

    def reset(self) -> tuple[Position, dict[str, Any]]:
        self.position = Position(next(self.puzzles))
        self.steps = 0
        return self.position, {"actions": self.position.legal_moves()}

    def step(self, action: str) -> tuple[Position, float, bool, bool, dict[str, Any]]:
        self.position = self.position.apply(action)
        self.steps += 1
        info = {"actions": self.position.legal_moves()}
        is_truncated = self.steps >= self.most_steps or not info["actions"]
        return self.position, -1.0, self.position.is_goal(), is_truncated, info


def play(environment: Environment, values: Values, exploring: float) -> Position:
    """Play one episode, learn from it, and return its start."""
    start, info = environment.reset()
    position = start
    is_solved, is_truncated = start.is_goal(), False
    while not (is_solved or is_truncated):
        scores = {action: values[position, action] for action in info["actions"]}
        action = max(scores, key=scores.__getitem__)
        if random.random() < exploring:
            action = random.choice(info["actions"])
        after, reward, is_solved, is_truncated, info = environment.step(action)
        future = max((values[after, move] for move in info["actions"]), default=-1000)
        values[position, action] = reward + (0 if is_solved else future)
        position = after
    return start


def main() -> None:
    random.seed(1)
    environment = Environment(slidengine.generate("fifteen", size="3x2", count=1600, seed=1))
    values: Values = defaultdict(float)
    for _ in range(1500):
        play(environment, values, exploring=0.1)
    shortest = 0
    for _ in range(100):
        start = play(environment, values, exploring=0)
        shortest += environment.steps == start.distance()
    print(f"{shortest} of 100 new episodes took the fewest moves")


if __name__ == "__main__":
    main()
