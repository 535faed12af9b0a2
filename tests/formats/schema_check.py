"""The JSON Schema and the reader must accept the same generated documents, but for faults that only
a look at the board can find. Usage: schema_check.py PROGRAM SCHEMA EXAMPLES"""

import json
import random
import re
import subprocess
import sys

import jsonschema

PROGRAM, SCHEMA, EXAMPLES = sys.argv[1:]
RANDOM = random.Random(1)

SCALARS = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    6,
    7,
    256,
    257,
    1000,
    1001,
    1024,
    1025,
    1.0,
    2.0,
    0.5,
    2.5,
    1e-05,
    1e17,
    1e19,
    4294967295,
    "",
    " ",
    "0",
    "-0",
    "1",
    "01",
    "1.0",
    "02",
    "2.0",
    "2.5",
    "6",
    "7",
    "256",
    "257",
    "1000",
    "1001",
    "1024",
    "1025",
    "-1",
    "x",
    "x y",
    "null",
    "Yes",
    "off",
    "TRUE",
    "30s",
    "1.5 M",
    "5min",
    "2H",
    "0s",
    ".5",
    "1e3",
    "2GiB",
    "3kb",
    "1iB",
    "solved",
    "Unsolvable",
    "tile",
    "LINE",
    "piece",
    "Step",
    "square",
    "Triangular",
    "lift",
    "slide",
    "1-2",
    "2x3",
    "2 X 3",
    "0x3",
    "Label",
    "a=b",
    "a=",
    "a=b c",
]
VALUES = SCALARS + [[], {}, ["U"], [1, 2.5, True, None], [[]], [["U"]], [{}], {"a": 1}]

# The rules that a written puzzle leaves out at their defaults.
LATER_RULES = {"blocks": ["match", "alike"]}

# What the schema cannot know.
ON_THE_BOARD = re.compile(
    r"equally wide|the goal (has|is)|unknown goal|must lie in one row|"
    r"has no gaps|no cell before this comma"
)


def validate(path, given=None):
    done = subprocess.run(
        [PROGRAM, "validate", path, "--format", "json"],
        input=given,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return [json.loads(line) for line in done.stdout.split("\n") if line]


def any_case(value):
    """Respells the keys of a document, and its plugin's name."""

    def respell(word):
        return RANDOM.choice([word.upper(), word.title()])

    if not isinstance(value, dict):
        return value
    return {
        respell(k): respell(v) if k == "puzzle" and isinstance(v, str) else any_case(v)
        for k, v in value.items()
    }


def documents():
    """Each with a test of whether a reader's error is beyond the schema."""

    def never(_):
        return False

    coins = {"puzzle": "coin-ends", "start": "xox"}
    yield {"puzzle": "coin-ends"}, never
    yield {"start": "xox"}, never
    for value in VALUES:
        yield {**coins, "puzzle": value}, lambda reason: "unknown p" in reason
        for key in (
            "slidengine",
            "name",
            "rules",
            "solve",
            "expect",
            "meta",
            "moves",
            "result",
            "source",
            "other",
        ):
            yield {**coins, key: value}, never
        for key in ("scramble", "size"):
            yield {**coins, key: value}, never
        scrambled = {"puzzle": "fifteen", "size": "2x2", "scramble": "D"}
        yield {**scrambled, "scramble": value}, lambda reason: "cannot be played" in reason
        yield {**scrambled, "size": value}, lambda reason: "has no board" in reason
        yield {**scrambled, "start": value}, never
        for key in ("strategy", "time", "memory", "heuristic", "weight", "other"):
            yield {**coins, "solve": {key: value}}, never
        for status in (None, "solved", "UNSOLVABLE"):
            yield {**coins, "expect": {"length": value, "status": status}}, never
        yield {**coins, "expect": {"status": value}}, never
        for board in (value, [value], [[value]], [[value, 1]]):
            yield {**coins, "start": board}, ON_THE_BOARD.search
            yield {**coins, "start": board, "goal": board}, ON_THE_BOARD.search
            yield {**coins, "goal": board}, ON_THE_BOARD.search
    # A written puzzle states every rule, so a rule that the schema lacks is found here.
    for model in {r["puzzle"]: r for r in validate(EXAMPLES)}.values():
        base = {key: model[key] for key in ("puzzle", "start", "goal")}
        for rule in [*model["rules"], *LATER_RULES.get(model["puzzle"], []), "other"]:
            own = re.compile(f"^({rule} (cannot be|must be one)|unknown (rule|{rule})|each item)")
            for value in VALUES:
                yield (
                    {**base, "rules": {**model["rules"], rule: value}},
                    lambda reason, own=own: not own.search(reason),
                )


with open(SCHEMA, encoding="utf-8") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
cases = list(documents())
cases += [(any_case(document), excuse) for document, excuse in RANDOM.sample(cases, 800)]
results = validate("-", "".join(json.dumps(document) + "\n" for document, _ in cases))
faults = (
    [] if len(results) == len(cases) else [f"{len(results)} results for {len(cases)} documents"]
)
read = 0
for (document, excuse), record in zip(cases, results, strict=False):
    reason = record["result"]["reason"] if record["result"]["status"] == "error" else None
    fits = validator.is_valid(document)
    read += reason is None
    if fits != (reason is None) and not (fits and excuse(reason)):
        faults.append(f"{json.dumps(document)}: {reason or 'only the schema refuses it'}")
print(f"{len(cases)} documents, {read} of them read", *faults[:40], sep="\n")
sys.exit(1 if faults or not 0 < read < len(cases) else 0)
