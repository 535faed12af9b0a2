"""The manual, the examples and the frozen program."""

import doctest
import re

import pytest
from support import EXAMPLES, ROOT, run_python

import slidengine


@pytest.mark.filterwarnings("ignore::slidengine.AssumedWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_runs_as_printed(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(session)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_all_that_is_public_has_a_docstring():
    for name in set(slidengine.__all__) - {"Board", "PuzzleLike", "__version__"}:
        public = getattr(slidengine, name)
        members = [member for key, member in vars(public).items() if not key.startswith("_")]
        assert all(each.__doc__ for each in [public, *members]), name


def test_the_search_course():
    rows = re.findall(r"20 moves \(optimum 20\), (\d+)", run_python(EXAMPLES / "search_course.py"))
    misplaced, manhattan, linear_conflict = map(int, rows)
    assert misplaced > manhattan > linear_conflict


def test_the_environment_learns():
    assert int(run_python(EXAMPLES / "environment.py").split()[0]) >= 95


def test_a_program_written_for_release_1_1():
    frozen = ROOT / "tests/version1.1/files"
    assert run_python(frozen / "program.py") == (frozen / "program.out").read_text()
