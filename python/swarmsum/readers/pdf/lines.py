"""A stretch of text on one baseline, and a page of them."""

import math
import re
from bisect import bisect
from collections.abc import Sequence
from typing import Any, NamedTuple

from .bulk import Box
from .glyphs import Glyph

GAP = 0.8
"""In font sizes: a gap this wide may part columns, or cells, or a line from its number."""
NARROWEST_GAP = 0.15
"""And so may this, if there is a border in it."""
FINISHED = re.compile(r"[.!?؟。।:][\"”’)»]?$")
_MOST_IN_BAND, _MOST_WALLS = 60, 500


class Line(NamedTuple):
    """Text on one baseline. On a right-to-left page, `left` and `right` are mirrored."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str = ""
    """"bold", "fixed", "formula" or nothing."""
    cells: tuple[str, ...] = ()
    """Its texts, if wide gaps divide it."""
    parts: tuple[Any, ...] = ()
    """The lines that it was joined from, across any gap."""
    is_row: bool = False
    """Whether it is surely a table's row. Each of its parts is then a whole cell."""
    beside: float = math.inf
    """The middle of a picture, or of text in another size, that stands beside it."""

    @property
    def width(self) -> float:
        return self.right - self.left

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    def shift_of(self, glyph: Glyph) -> int:
        """1 if it is raised, -1 if it is lowered, and otherwise 0."""
        rise = (glyph.y - self.baseline) / self.size
        return 0 if glyph.size > 0.92 * self.size and abs(rise) < 0.25 else (rise > 0.15) - (rise < -0.08)


class Levels:
    """A page's lines by their heights."""

    def __init__(self, lines: list[Line]) -> None:
        self._heights = sorted((line.baseline, index) for index, line in enumerate(lines))

    def between(self, low: float, high: float) -> list[int]:
        """The indices of those whose baselines are in a band, from the top down."""
        end = bisect(self._heights, (high,))
        start = max(bisect(self._heights, (low,)), end - _MOST_IN_BAND)
        return [index for _, index in reversed(self._heights[start:end])]


def borders_at(height: float, walls: Sequence[Box]) -> list[float]:
    """Where upright rules cross that height, from left to right."""
    return sorted(left for left, bottom, _, top in walls[:_MOST_WALLS] if bottom < height < top)


class Page(NamedTuple):
    lines: list[Line]
    aside: str
    """What is turned on its side or set in the margin, such as a stamp."""
    foot: float
    head: float
    marks: set[str]
    """The notes' marks that have been left out of its lines."""
    fault: str = ""
    """What kind of page it is, if it cannot be read."""
    walls: Sequence[Box] = ()
    """Its upright rules, mirrored as its lines are."""
