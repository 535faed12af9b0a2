"""render, and what a notebook shows."""

import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from support import EASY

import slidengine
from slidengine import Position, Puzzle

HOSTILE = '"></iframe><script>alert(1)</script> id="window" &amp;'


def tags_of(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(page)
    return found


def test_render_writes_what_its_file_is_named_for(tmp_path):
    page = slidengine.render(EASY, solve=True, file=tmp_path / "replay.html")
    assert (tmp_path / "replay.html").read_text() == page
    assert page._repr_html_()
    assert ElementTree.fromstring(slidengine.render(EASY)).tag.endswith("svg")
    with pytest.raises(slidengine.Error, match="only the program"):
        slidengine.render(EASY, file=tmp_path / "board.png")
    with pytest.raises(slidengine.Error, match="move 1"):
        slidengine.render(slidengine.validate(EASY, "U"))


def test_a_picture_keeps_text_as_text_and_has_its_own_ids():
    puzzle = Puzzle(EASY, name=HOSTILE)
    first, second = puzzle._repr_svg_(), puzzle._repr_svg_()
    assert HOSTILE in "".join(ElementTree.fromstring(first).itertext())
    ids = [
        {each.get("id") for each in ElementTree.fromstring(svg).iter()} for svg in (first, second)
    ]
    assert ids[0] & ids[1] == {None}
    used = set(re.findall(r'(?:href="|url\()#([\w-]+)', first))
    assert used
    assert used <= ids[0]
    assert puzzle._repr_html_() is None
    assert Position(EASY).apply("D")._repr_svg_().startswith("<svg")


def test_a_solution_is_a_replay_in_a_frame_of_its_own():
    solution = slidengine.solve(Puzzle(EASY, name=HOSTILE))
    (_, _), (name, frame) = tags_of(solution._repr_html_())
    assert (name, frame["sandbox"]) == ("iframe", "allow-scripts")
    assert frame["srcdoc"] == slidengine.render(solution, picture="html")
    assert "<script>alert" not in frame["srcdoc"]


def test_what_cannot_be_drawn_falls_back_on_its_repr():
    assert slidengine.validate(EASY, "U")._repr_html_() is None
    assert next(slidengine.solve_many(["?"], strict=False))._repr_svg_() is None
