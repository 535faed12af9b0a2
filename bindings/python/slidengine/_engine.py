"""The process's one engine: its calls, its plugins, and what a fork does to it."""

import os
import re
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from slidengine._errors import Error, describe, reword, warn
from slidengine._inputs import encode, explain_text, to_options
from slidengine._records import Json, Progress, parse, view

_FOLDER = os.path.dirname(os.path.abspath(__file__))


def _name_missing_package(error: ImportError) -> ImportError:
    """Debian names a library's package after the library and its version."""
    missing = re.match(r"(lib[\w+-]+)\.so\.(\d+): cannot open", str(error))
    if missing is None:
        return error
    name, version = missing.groups()
    package = "zlib1g" if name == "libz" else f"{name}{'-' * name[-1].isdigit()}{version}"
    return ImportError(f"slidengine needs {name}.so.{version}; on Debian, install {package}")


try:
    from slidengine import _native
except ImportError as error:
    raise _name_missing_package(error) from None

_native.set_plugin_folder(os.path.join(_FOLDER, "plugins"))
__version__: str = _native.version

Listener: TypeAlias = Callable[[Progress], object]
Reply: TypeAlias = tuple[Json, Error | None]
"""A record, and the error that was reported on the way to it."""

QUIET = {"_quiet": True}
"""A keyword for the package's own calls, which then give no warning."""

_FEEDING_SECONDS = 0.005


class _Feeder:
    """Draws on the caller's iterator, on the caller's thread, as the engine makes room."""

    def __init__(self, call: _native.Call, items: Iterator[object]) -> None:
        self._call = call
        self._items = items
        self.failure: Exception | None = None

    def feed(self, room: int) -> None:
        """A slow iterator does not hold up results, and a failing one does not lose them."""
        deadline = time.monotonic() + _FEEDING_SECONDS
        try:
            for _ in range(room):
                self._call.feed(encode(next(self._items)))
                if time.monotonic() > deadline:
                    break
        except StopIteration:
            self._call.feed(None)
        except Exception as failure:
            self.failure = failure
            self._call.feed(None)


def _to_error(message: str, place: Json) -> Error:
    if place.get("file") == "<request>":
        place = {}
    return Error(reword(message), place.get("file"), place.get("line") or None, place.get("column"))


def _warn_at(message: str, place: Json) -> None:
    """Python shows a text once, so the number and board of an item in memory are left out."""
    if place.get("file", "<").startswith("<"):
        place = {}
        message = message.partition(", as in ")[0]
    warn(describe(reword(message), place.get("file"), place.get("line"), place.get("column")))


def _pass_on(kind: str, data: Json) -> None:
    if kind == "record":
        for sentence in data.get("result", {}).get("assumed", ()):
            _warn_at(sentence, data.get("source", {}))
    elif data["kind"] != "note":
        _warn_at(data["message"], data)
    elif "logging" in sys.modules:  # Otherwise nobody listens, and it is slow to import.
        text = describe(reword(data["message"]), data.get("file"), data.get("line"), None)
        sys.modules["logging"].getLogger("slidengine").info("%s", text)


def _take_record(record: Json, reported: Error | None) -> Reply:
    """An error of no puzzle in particular is the whole call's."""
    result = record.get("result", {})
    source = record.get("source", {})
    if result.get("status") == "error" and "plugin" not in record:
        reported = reported or _to_error(result["reason"], source)
        if source.get("file", "<request>") == "<request>":
            raise reported
    return record, reported


def follow(
    call: _native.Call,
    items: Iterator[object] | None = None,
    progress: Listener | None = None,
    quiet: bool = False,
) -> Generator[Reply, None, None]:
    """Yield a call's records. Closing this, or any exception within it, cancels the call."""
    feeder = _Feeder(call, items or iter(()))
    reported = None
    has_ended = False
    try:
        while not has_ended:
            replies, room, has_ended = call.wait()
            feeder.feed(0 if has_ended else room)
            for kind, text in replies:
                data = parse(text)
                if kind == "progress" and progress is not None:
                    progress(view(Progress, data))
                elif kind == "note" and data["kind"] == "error":
                    reported = reported or _to_error(data["message"], data)
                elif not quiet:
                    _pass_on(kind, data)
                if kind == "record":
                    yield _take_record(data, reported)
                    reported = None
    finally:
        if not has_ended:
            call.stop()
    failure = reported or feeder.failure
    if failure is not None:
        raise failure


def run(
    command: str,
    keywords: Mapping[str, Any],
    items: Iterable[object] = (),
    arguments: Sequence[object] = (),
) -> Generator[Reply, None, None]:
    """Run a command. A sequence of items goes into the request, and an iterator is fed to it."""
    options = to_options(keywords)
    progress = options.pop("progress", None)
    quiet = options.pop("-quiet", False)
    fed = items if isinstance(items, Iterator) else None
    given = items if fed is None and items else None
    request = {"command": command, "options": options, "arguments": arguments, "puzzles": given}
    call = _native.call(encode(request), fed is not None, progress is not None)
    return follow(call, fed, progress, quiet)


def check(reply: Reply) -> Json:
    """Return the record, unless its status is `error`."""
    record, error = reply
    if error is not None and record.get("result", {}).get("status") == "error":
        raise error
    return record


def run_one(command: str, keywords: Mapping[str, Any], item: object, batch: str) -> Reply:
    """Run a command on one puzzle. `batch` says what to do with several."""
    replies = run(command, keywords, [item])
    try:
        reply = next(replies, None)
        if reply is None:
            raise Error("no puzzle is left to work on; drop shard=")
        check(reply)
        if next(replies, None) is not None:
            raise Error(
                f"this holds several puzzles; {batch}", reply[0].get("source", {}).get("file")
            )
    except Error as error:
        raise explain_text(item, error) from None
    finally:
        replies.close()
    return reply


plugin_paths: dict[str, str] = {}
"""Of those that `load_plugin` has loaded, by name."""


def plugins() -> dict[str, str]:
    """Return the name and summary of each plugin that can be loaded."""
    records = (record for record, _ in run("plugins", {}))
    return {each["plugin"]: each.get("summary", "") for each in records if "result" not in each}


def load_plugin(path: str | os.PathLike[str]) -> str:
    """Load a plugin of your own from its file, NAME.so, and return its name.

    Loading runs its code. Puzzles and positions that are pickled load it again where they arrive.
    """
    file = os.path.abspath(path)
    name = os.path.basename(file).removesuffix(".so")
    if plugin_paths.get(name) != file:
        for reply in run("plugins", {"plugin": file}, arguments=[name]):
            check(reply)
        plugin_paths[name] = file
    return name


def get_include() -> str:
    """Return the folder to give the C compiler, with -I, to build a plugin."""
    return os.path.join(_FOLDER, "include")


def _leave_parent() -> None:
    if _native.leave_parent():
        for name in list(plugin_paths):
            load_plugin(plugin_paths.pop(name))


os.register_at_fork(after_in_child=_leave_parent)
