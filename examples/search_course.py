"""A first exercise in a course on search: write A*, and compare heuristics on the eight puzzle."""

import heapq
import itertools

import slidengine
from slidengine import Position


def astar(start: Position, heuristic: str) -> tuple[list[str] | None, int]:
    """Return a shortest solution, if there is one, and the number of nodes expanded."""
    arrivals = itertools.count()
    frontier = [(start.heuristic(heuristic), next(arrivals), start)]
    paths: dict[Position, list[str]] = {start: []}
    expanded: set[Position] = set()
    while frontier:
        _, _, position = heapq.heappop(frontier)
        if position.is_goal():
            return paths[position], len(expanded)
        if position in expanded:
            continue
        expanded.add(position)
        for move, child in position.successors():
            path = [*paths[position], move]
            if child not in paths or len(path) < len(paths[child]):
                paths[child] = path
                estimate = len(path) + child.heuristic(heuristic)
                heapq.heappush(frontier, (estimate, next(arrivals), child))
    return None, len(expanded)


def main() -> None:
    board = [[7, 2, 4], [5, 0, 6], [8, 3, 1]]
    for heuristic in ("misplaced", "manhattan", "linear-conflict"):
        moves, expanded = astar(Position(board), heuristic)
        grade = slidengine.grade(board, moves or [])
        print(f"{heuristic}: {grade.length} moves (optimum {grade.optimum}), {expanded} expanded")


if __name__ == "__main__":
    main()
