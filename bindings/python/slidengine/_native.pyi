"""The extension module. The library's refusals are ValueError here."""

from typing import Literal, final

version: str

@final
class Call:
    """Work on a thread of its own. Dropping it cancels the work."""

    def wait(self) -> tuple[list[tuple[Literal["record", "note", "progress"], str]], int, bool]:
        """Return the new replies as JSON, how many items it wants, and whether it has ended."""

    def feed(self, item: str | None, /) -> None:
        """Add an item as JSON, or say that there are no more."""

    def stop(self) -> None:
        """Cancel the work, and wait a moment for it to end."""

@final
class State:
    """An se_position; <slidengine/position.h> has the contracts."""

    def apply(self, moves: str, /) -> State: ...
    def ask(self, heuristic: str | None, seconds: float, /) -> Call:
        """Prepare the heuristic or, with none, search for the distance."""

    def board(self) -> str: ...
    def equals(self, other: State, /) -> bool: ...
    def estimate(self, heuristic: str | None, /) -> float | None: ...
    def hash(self) -> int: ...
    def is_goal(self) -> bool: ...
    def is_stale(self) -> bool:
        """Whether its engine was left behind at a fork, so that it must not `ask`."""

    def moves(self) -> str: ...
    def puzzle(self) -> str: ...
    def recall(self) -> float | None: ...
    def restore(self, saved: bytes, hashed: int, /) -> State: ...
    def save(self) -> tuple[bytes, int]: ...

def call(request: str, is_fed: bool, wants_progress: bool, /) -> Call: ...
def leave_parent() -> bool:
    """In a forked child, disown the parent's calls. Return whether that took a new engine."""

def read_state(puzzle: str, /) -> State: ...
def set_plugin_folder(path: str, /) -> None: ...
