"""Lines from the places of their glyphs, for scripts whose order or clusters PDFium gets wrong."""

import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median_low, mode

from ..notation import lowered, raised
from .direction import STRETCH, is_right_to_left, logical_text
from .glyphs import Characters, Glyph
from .holes import rows_of
from .lines import FINISHED, GAP, NARROWEST_GAP, Line

_STRIP = 50
_Y, _SIZE = attrgetter("y"), attrgetter("size")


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


def rebuilt_lines(
    characters: Characters, drawn: list[Glyph], marks: list[Glyph], right_to_left: bool
) -> Iterator[Line]:
    """Lines by their baselines, because PDFium also ends one at a vowel mark that is drawn high or low."""
    others = _Strips(marks)
    draws_spaces = sum(not each.size for each in marks) > len(drawn) / 12
    # Office suites stretch words to fill a line. In what a browser prints, any stretch is the author's.
    may_stretch = "Skia" not in characters.producer

    def are_parted(last: Glyph, letter: Glyph) -> bool:
        """Whether the gap between them has a border in it or, unlike those between words, no space."""
        gap = Line("", last.right, letter.left, letter.y, letter.size)
        # PDFium loses some of the spaces in a Latin phrase.
        is_wide = draws_spaces and gap.width > 0.35 * gap.size and not (last.text + letter.text).isascii()
        is_bare = is_wide and all(each.size for each in others.near(gap))
        return is_bare or characters.has_wall(gap.left, gap.right, gap.baseline)

    above = Line("", 0, 0, 0, 0)
    for letters in rows_of(drawn, are_parted, _SIZE, go_rightwards=False):
        size = mode(map(_SIZE, letters))
        for own in _stretches(letters, size, are_parted)[:: -1 if right_to_left else 1]:
            line = Line("", own[0].left, own[-1].right, median_low(map(_Y, own)), size)
            own = [_shifted_digit(each, line) if each.text.isdigit() else each for each in own]
            runs_on = right_to_left and _runs_on(above, line)
            text = logical_text(own, list(others.near(line)), right_to_left, runs_on)
            yield (above := line._replace(text=STRETCH.sub("", text) if may_stretch else text))


def _runs_on(above: Line, line: Line) -> bool:
    """Whether it is right under a full line that stops in the middle of a right-to-left sentence."""
    is_under = (
        0 < above.baseline - line.baseline < 2.5 * line.size and abs(above.right - line.right) < line.size
    )
    is_full = above.width > 0.8 * line.width and abs(above.size - line.size) < 0.1 * line.size
    return is_under and is_full and not FINISHED.search(above.text) and is_right_to_left(above.text)


def _stretches(
    letters: list[Glyph], size: float, are_parted: Callable[[Glyph, Glyph], bool]
) -> list[list[Glyph]]:
    """From left to right."""
    letters.sort(key=attrgetter("x"))
    # Justified Arabic has wide spaces.
    narrowest, widest = NARROWEST_GAP * size, 1.5 * GAP * size
    cuts = [
        i
        for i, (a, b) in enumerate(pairwise(letters), 1)
        if (gap := b.left - a.right) > narrowest and (gap > widest or are_parted(a, b))
    ]
    return [letters[first:last] for first, last in pairwise([0, *cuts, len(letters)])]


def _shifted_digit(glyph: Glyph, line: Line) -> Glyph:
    if not (shift := line.shift_of(glyph)):
        return glyph
    digits = "".join(str(unicodedata.digit(each)) for each in glyph.text)
    return glyph._replace(text=raised(digits, "") if shift > 0 else lowered(digits))
