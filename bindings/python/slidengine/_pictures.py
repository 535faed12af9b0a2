"""Pictures, and how a notebook shows them."""

import os
import re
from collections.abc import Mapping
from typing import Any

from slidengine._engine import QUIET, run_one
from slidengine._errors import Error

_PLAYER_HEIGHT = 300
_PLAYER_WIDTH = 560


class Picture(str):
    """The text of an SVG picture or of an HTML replay. A notebook shows it."""

    __slots__ = ()

    def _is_page(self) -> bool:
        return self[:14].lower() == "<!doctype html"

    def _repr_svg_(self) -> str | None:
        """Its ids get a suffix, since all of a notebook's pictures may be in one document."""
        if self._is_page():
            return None
        suffix = os.urandom(4).hex()

        def rename(tag: re.Match[str]) -> str:
            return re.sub(r'( id="|href="#|"url\(#)([\w-]+)', rf"\1\2-{suffix}", tag[0])

        # Users' text cannot hold a "<".
        return re.sub(r"<[^>]*>", rename, self[self.index("<svg") :])

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's script, style and keys from the notebook and other replays."""
        if not self._is_page():
            return None
        from html import escape

        box = re.search(r'<svg[^>]* viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"', self)
        width, height = map(float, box.groups()) if box else (0, 0)
        return (
            f'<div><iframe title="Replay" sandbox="allow-scripts" srcdoc="{escape(self)}" '
            f'width="{max(width + 40, _PLAYER_WIDTH):.0f}" height="{height + _PLAYER_HEIGHT:.0f}" '
            'style="border: 0; max-width: 100%"></iframe></div>'
        )


def draw(item: object, keywords: Mapping[str, Any]) -> Picture:
    record, error = run_one("render", keywords, item, "give pick=")
    if "text" not in record:
        raise error or Error(record["result"]["reason"])
    return Picture(record["text"])


def preview(item: object, picture: str) -> Picture | None:
    """Draw for a notebook, which falls back on the repr if there is too much to draw."""
    try:
        return draw(item, {"picture": picture, **QUIET})
    except Error:
        return None
