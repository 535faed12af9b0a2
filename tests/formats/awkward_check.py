"""Seeded random text, in each place that holds text, must survive each format and --resume, and
PyYAML must read the same values. Usage: awkward_check.py PROGRAM [SEED]"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile

import yaml

PROGRAM = os.path.abspath(sys.argv[1])
RANDOM = random.Random(int(sys.argv[2]) if sys.argv[2:] else 1)

SIGNS = list("-?:[]{}#&*!|>'\"%@`\\=~<") + [
    "a",
    "word",
    "no",
    "null",
    "1",
    "1e3",
    "0x1f",
    "---",
    "...",
    "```",
    "%YAML",
    "start:",
    "\u00e9",
    "\u2028",
    "\u2029",
    "\ufeff",
    "\u3000",
    "\u2003",
    "\u200b",
    "\u202e",
    "\ufffe",
    "\uffff",
    "\U0001f9e9",
]
PIECES = SIGNS + [
    " ",
    " ",
    "  ",
    "\n",
    "\n",
    "\n\n",
    "\t",
    "\r",
    "\r\n",
    "\x85",
    "\xa0",
    "\x01",
    "\x1a",
    "\x1b[31m",
    "\x7f",
    "\x9b",
    ",",
    "\n---\n",
    "\n...\n",
    ": |",
    " #",
    ": ",
    "}\n",
    "\nsource: {",
    "\nresult:\n  status: ",
    "long words " * 9,
]

# Line breaks in YAML 1.1 alone, and the end marker, after which release 1.0 cannot resume a log.
UNPORTABLE = re.compile("[\x85\u2028\u2029]|^[.]{3}$", re.MULTILINE)


def text(pieces=PIECES):
    return "".join(RANDOM.choices(pieces, k=RANDOM.choice([0, 1, 1, 2, 3, 5, 12])))


def label():
    made = "".join(RANDOM.choices(SIGNS, k=RANDOM.choice([1, 1, 2, 3])))
    return made if made not in ("#", "...") else label()


def slidengine(*arguments, given="", codes=(0,)):
    done = subprocess.run(
        [PROGRAM, *arguments], input=given.encode(), capture_output=True, check=False
    )
    if done.returncode not in codes:
        sys.exit(f"{arguments} exits {done.returncode}: {done.stderr[:2000]}")
    return done.stdout.decode(), done.stderr.decode()


def lines(records):
    return "".join(json.dumps(r, ensure_ascii=RANDOM.random() < 0.5) + "\n" for r in records)


def parse(written):
    return [json.loads(line) for line in written.split("\n") if line]


def read(written):
    return parse(slidengine("convert", "-", "--to", "json", given=written)[0])


def as_pyyaml_reads(written):
    records = list(yaml.safe_load_all(written))
    for record in records:
        if isinstance(record.get("start"), str):
            row = record["start"].rstrip("\n")
            record["start"] = [[c for c in row.split(" ") if c] if " " in row else list(row)]
    return records


def compare(what, got, wanted, keys=("name", "start", "meta")):
    if len(got) != len(wanted) or not wanted:
        sys.exit(f"{what}: {len(got)} records, not {len(wanted)}")
    for one, other in zip(got, wanted, strict=False):
        for key in keys:
            if one.get(key) != other.get(key):
                sys.exit(f"{what}: {key} is {one.get(key)!a}, not {other.get(key)!a}")


def check_native(given, wanted):
    for target in ("yaml", "json"):
        written = slidengine("convert", "-", "--to", target, given=given)[0]
        compare(target, read(written), wanted)
        if target == "yaml":
            compare("PyYAML", as_pyyaml_reads(written), wanted)
            if found := UNPORTABLE.search(written):
                sys.exit(f"the YAML holds {found[0]!a}")
        path = "in" + text().replace("/", "")[:60]
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(given)
        logs = []
        for _ in range(2):
            said = slidengine("run", path, "--resume", "-o", "log." + target)[1]
            with open("log." + target, encoding="utf-8", newline="") as file:
                logs.append(file.read())
        if logs[0] != logs[1] or f"skipped {len(wanted)} puzzle" not in said:
            sys.exit(f"--resume does not know its own {target}: {said}")
        records = as_pyyaml_reads(logs[0]) if target == "yaml" else parse(logs[0])
        compare(
            "the log",
            records,
            [
                {**r, "source": {"file": path, "line": got["source"]["line"]}}
                for r, got in zip(wanted, records, strict=False)
            ],
            ("name", "meta", "source"),
        )
        slidengine("validate", "log." + target)
        os.remove("log." + target)


def puzzle():
    coin = label()
    return {
        "puzzle": "coin-ends",
        "name": text(),
        "start": [[coin, "o", coin]],
        "meta": {text(): text(), "list": [text(), {text() * RANDOM.choice([1, 1, 99]): 1e22}]},
    }


def check_text():
    puzzles = [puzzle() for _ in range(400)]
    check_native(lines(puzzles), puzzles)
    for one in puzzles[:40]:
        pair = [{**one, "name": one["name"] + ": | #"}, one]
        compare(
            "detection",
            read(slidengine("convert", "-", "--to", "json", given=lines(pair))[0]),
            pair,
        )


def check_names():
    """One awkward character has a whole record escaped, so here each comes alone."""
    puzzles = [
        {"puzzle": "coin-ends", "name": f"a{piece}b", "start": [list("xox")]} for piece in PIECES
    ]
    check_native(lines(puzzles), puzzles)


def check_blocks():
    rows = ["a", "", "", " b", "---", "...", "# c", "```", "d: |", "\u00e9"]
    for header in ("|", "|+", "|-", ">", ">+", ">-"):
        given = "".join(
            f"---\npuzzle: coin-ends\nstart: xox\nname: '{i}'\nmeta:\n  text: {header}2\n"
            + "".join(f"    {row}\n" if row else "\n" for row in RANDOM.choices(rows, k=i % 5))
            + "\n"
            for i in range(30)
        )
        check_native(given, as_pyyaml_reads(given))
    for meta in ("", "Null", "{? : a}", "1.5E+3"):
        given = f"puzzle: coin-ends\nstart: xox\nmeta: {meta}\n"
        check_native(given, read(given))


def check_moves_and_reasons():
    logs = [
        {
            "puzzle": "fifteen",
            "name": text(),
            "start": "12/3.",
            "moves": "R L " * RANDOM.choice([0, 40]) + "q" + text(),
        }
        for _ in range(200)
    ]
    logs += [
        {
            "puzzle": "blocks",
            "start": [[piece, "."]],
            "goal": [[".", piece]],
            "moves": [piece + ":R"],
        }
        for piece in ("a\u3000b", "\u2028", "\ufeff")
    ]
    logs += [{"puzzle": "fifteen", "start": "12/3.", "x" + text(): 1} for _ in range(50)]
    wanted = parse(slidengine("validate", "-", "--format", "json", given=lines(logs), codes=[2])[0])
    written = slidengine("validate", "-", "--format", "yaml", given=lines(logs), codes=[2])[0]
    again = parse(slidengine("validate", "-", "--format", "json", given=written, codes=[2])[0])
    compare("a log", again[:203], wanted[:203], ("name", "start", "moves"))
    compare("a move", [r["result"] for r in again[200:203]], [{"status": "solved"}] * 3, ["status"])
    compare(
        "a reason",
        [r["result"] for r in yaml.safe_load_all(written)],
        [r["result"] for r in wanted],
        ("status", "reason"),
    )
    raw = "puzzle: fifteen\nname: 'a\u2028  b'\nstart: 12/3.\nmoves: R L\n  R L\nmeta: 1\n"
    compare("a raw separator", read(raw), [{"moves": list("RLRL")}], ["moves"])


def check_foreign():
    cases = [
        ("korf", {"puzzle": "fifteen", "start": "1./23", "goal": "blank-first", "name": name})
        for name in SIGNS + [label() for _ in range(40)]
    ]
    cases += [
        ("trace", {"puzzle": "coin-ends", "start": [row], "moves": "1>>"})
        for row in [list("---"), list("%YAML"), list("AA" + "o" * 34)]
        + [[coin, "o", coin] for coin in SIGNS if len(coin) == 1 and coin != "#"]
    ]
    for target, one in cases:
        written, said = slidengine("convert", "-", "--to", target, given=lines([one]), codes=(0, 2))
        if "cannot hold" not in said:
            keys = ("start", "moves") if "no room" in said else ("start", "moves", "name")
            compare(written, read(written), read(lines([one])), keys)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["SLIDENGINE_CACHE"] = folder
    for check in (check_names, check_text, check_blocks, check_moves_and_reasons, check_foreign):
        check()
        print(check.__name__, "passes")
