"""What the tests share."""

import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"

EASY = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]
HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]

# The 5x5 goal turned half round. Its proof would take years.
ENDLESS = {
    "puzzle": "fifteen",
    "start": [[0, 24, 23, 22, 21]]
    + [list(range(first, first - 5, -1)) for first in (20, 15, 10, 5)],
    "solve": {"strategy": "optimal"},
}


def run_python(*arguments, **options):
    """Return the output of a new interpreter, which must end cleanly and say nothing else."""
    command = [sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def run_script(folder, script, **options):
    """Run a script that begins by importing the package and these boards."""
    path = folder / "script.py"
    path.write_text(f"import slidengine\n{EASY = }\n{ENDLESS = }\n{textwrap.dedent(script)}")
    return run_python(path, **options)
