"""Lines from the places of their glyphs, for scripts whose order or clusters PDFium gets wrong."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median, mode

from ..notation import lowered, raised
from .direction import logical_text
from .glyphs import Glyph
from .holes import rows_of
from .lines import GAP, Line

_STRIP = 50
_Y = attrgetter("y")


class _Strips:
    """A page's marks and spaces, in upright strips, so that each line finds its own quickly."""

    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self._strips: dict[float, list[Glyph]] = {}
        for glyph in sorted(glyphs, key=_Y):
            self._strips.setdefault(glyph.x // _STRIP, []).append(glyph)
        self._keys = sorted(self._strips)

    def near(self, line: Line) -> Iterator[Glyph]:
        left, right = line.left - line.size / 2, line.right + line.size / 2
        low, high = line.baseline - 0.6 * line.size, line.baseline + 0.6 * line.size
        for key in self._keys[bisect(self._keys, left // _STRIP - 1) : bisect(self._keys, right // _STRIP)]:
            strip = self._strips[key]
            level = strip[bisect(strip, low, key=_Y) : bisect(strip, high, key=_Y)]
            yield from (each for each in level if left < each.x < right)


def rebuilt_lines(drawn: list[Glyph], marks: list[Glyph], right_to_left: bool) -> Iterator[Line]:
    """Lines by their baselines, because PDFium also ends one at a vowel mark that is drawn high or low."""
    others = _Strips(marks)
    for letters in rows_of(drawn, go_rightwards=False):
        # Browsers leave the tallest letters of a page's first line, clipped, at the foot of the page before.
        if all(each.text in "أإآ" for each in letters):
            continue
        size, baseline = mode(map(attrgetter("size"), letters)), median(map(_Y, letters))
        for own in _stretches(letters, size)[:: -1 if right_to_left else 1]:
            line = Line("", own[0].left, own[-1].right, baseline, size)
            own = [_shifted_digit(each, line) if each.text.isdigit() else each for each in own]
            yield line._replace(text=logical_text(own, list(others.near(line)), right_to_left))


def _stretches(letters: list[Glyph], size: float) -> list[list[Glyph]]:
    """From left to right."""
    letters.sort(key=attrgetter("x"))
    # Justified Arabic has wide spaces.
    widest = 1.5 * GAP * size
    cuts = [i for i, (a, b) in enumerate(pairwise(letters), 1) if b.left - a.right > widest]
    return [letters[first:last] for first, last in pairwise([0, *cuts, len(letters)])]


def _shifted_digit(glyph: Glyph, line: Line) -> Glyph:
    if not (shift := line.shift_of(glyph)):
        return glyph
    digits = "".join(str(unicodedata.digit(each)) for each in glyph.text)
    return glyph._replace(text=raised(digits, "") if shift > 0 else lowered(digits))
