"""PyYAML must read the same values from slidengine's YAML as Python does from its JSON, and
slidengine the same from what PyYAML writes. Usage: pyyaml_check.py PROGRAM EXAMPLES"""

import json
import subprocess
import sys

import yaml

PROGRAM, EXAMPLES = sys.argv[1:]

LABELS = [
    "no",
    "y",
    "null",
    "~",
    "1_2",
    "1:30",
    "0x1f",
    "1e3",
    ".inf",
    "<<",
    "=",
    "-",
    "*",
    "&a",
    "!",
    "%",
    "'",
    '"',
    "\\",
    "[",
    "x#",
    ":",
    "2001-01-01",
    "\u25cf",
    "\U0001f9e9",
]
TEXTS = LABELS + [
    "",
    "0110",
    "08",
    "True",
    " a ",
    "a: b",
    "a #b",
    "---",
    "a\nb\n",
    "\t",
    "\x1b[31m",
    "\x7f",
    "\x85",
    "\u2028",
    "a\u00a0b",
    "word " * 40,
]


def convert(target, path, text=None):
    done = subprocess.run(
        [PROGRAM, "convert", path, "--to", target],
        input=text,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return done.stdout


def json_records(text):
    return [json.loads(line) for line in text.split("\n") if line]


def as_for_programs(record):
    """Boards as rows of cells, and moves as a list."""
    for key in ("start", "goal"):
        if isinstance(record[key], str):
            rows = record[key].splitlines()
            spaced = any(" " in row.strip() for row in rows)
            record[key] = [row.split() if spaced else list(row) for row in rows]
    if "moves" in record:
        record["moves"] = record["moves"].split()
    return record


def compare(got, wanted):
    if len(got) != len(wanted) or not wanted:
        sys.exit(f"{len(got)} records, not {len(wanted)}")
    for one, other in zip(got, wanted, strict=False):
        if json.dumps(one, sort_keys=True) != json.dumps(other, sort_keys=True):
            sys.exit(f"these differ:\n{one}\n{other}")
    print(f"{len(got)} records agree")


def check(path, text=None):
    wanted = json_records(convert("json", path, text))
    compare([as_for_programs(r) for r in yaml.safe_load_all(convert("yaml", path, text))], wanted)
    compare(json_records(convert("json", "-", yaml.safe_dump_all(wanted))), wanted)
    return wanted


puzzles = [
    {
        "puzzle": "coin-ends",
        "name": text,
        "start": [[label, "o", label]],
        "moves": ["2>>"],
        "meta": {text: [text, 7, -1.5, 0.1 + 0.2, 1e-07, 10**30, True, None]},
    }
    for text, label in zip(TEXTS, LABELS * 2, strict=False)
    if label != "null"
]
check(EXAMPLES)
read = check("-", "".join(json.dumps(puzzle) + "\n" for puzzle in puzzles))
compare([{key: record[key] for key in puzzles[0]} for record in read], puzzles)
