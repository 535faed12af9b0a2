"""Holds packs to their JSON Schema, and plays them as a game would, with none of the engine.

usage: pack_check.py PROGRAM SCHEMA TOP
"""

import json
import subprocess
import sys

import jsonschema

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
WAYS = {"horizontal": "LR", "vertical": "UD", "both": "UDLR", "none": ""}


def is_won(level):
    """Replays a level of `blocks` whose goal is its exit."""
    pieces = {piece["id"]: {tuple(cell) for cell in piece["cells"]} for piece in level["pieces"]}
    ways = {piece["id"]: WAYS[piece.get("axis", "both")] for piece in level["pieces"]}
    floor = {(x, y) for x in range(level["width"]) for y in range(level["height"])}
    floor -= {tuple(cell) for cell in level["walls"]}
    gates = {tuple(cell) for cell in level.get("gates", [])}
    hero = level["exit"]["piece"]
    for move in level["solution"]:
        name = move["piece"]
        free = floor.difference(*(cells for other, cells in pieces.items() if other != name))
        for step in move["steps"]:
            pieces[name] = {(x + STEPS[step][0], y + STEPS[step][1]) for x, y in pieces[name]}
            if step not in ways[name] or not pieces[name] <= free - (
                set() if name == hero else gates
            ):
                return False
    return pieces[hero] == {tuple(cell) for cell in level["exit"]["cells"]}


def keys_in(value):
    """Those of the objects in it, but for what a puzzle file's schema describes."""
    if isinstance(value, list):
        return set().union(*map(keys_in, value))
    if not isinstance(value, dict):
        return set()
    own = [item for key, item in value.items() if key not in ("rules", "meta", "solve", "expect")]
    return set(value) | keys_in(own)


def main(program, schema_path, top):
    def convert(arguments, text=None):
        done = subprocess.run(
            [program, "convert", "-j1", *arguments],
            input=text,
            text=True,
            capture_output=True,
            check=False,
        )
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    with open(schema_path, encoding="utf-8") as file:
        schema = json.load(file)
    jsonschema.Draft202012Validator.check_schema(schema)
    examples = [f"{top}/examples/{name}.yaml" for name in ("klotski", "pennant", "rush-hour")]
    text = convert([f"{top}/tests/version1.1/files/levels.yaml", *examples, "--to", "pack"])
    pack = json.loads(text)
    jsonschema.validate(pack, schema)

    # The samples make the writer use each key that the schema has.
    parts = [schema["$defs"][name] for name in ("level", "piece", "exit")]
    described = {
        key for part in parts + schema["$defs"]["move"]["oneOf"] for key in part["properties"]
    }
    assert keys_in(pack["levels"]) == described, keys_in(pack["levels"]) ^ described

    played = [level for level in pack["levels"] if level["exit"] and level["solution"]]
    assert len(played) >= 6
    for level in played:
        assert is_won(level) and len(level["solution"]) == level["length"], level
        assert not is_won({**level, "solution": level["solution"][1:]}), level

    for style in (
        {"indent": 2},
        {"indent": 0},
        {"indent": "\t", "sort_keys": True},
        {},
        {"separators": ("\n,", "\n:\n")},
    ):
        assert json.loads(convert(["-", "--to", "pack"], json.dumps(pack, **style))) == pack, style


main(*sys.argv[1:])
