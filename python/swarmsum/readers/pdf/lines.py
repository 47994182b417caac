"""A page's text as stretches of lines, and where they stand."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median, mode
from typing import Any

from pypdfium2 import raw

from ..notation import raised
from .clusters import drawn_glyphs
from .direction import RIGHT_TO_LEFT, is_right_to_left, logical_text
from .glyphs import Characters, Glyph
from .holes import rows_of
from .line import GAP, Line, Page
from .unmapped import HYPHEN
from .unseen import without_stand_ins
from .words import given_lines

_STACKED = re.compile(r"(?<!\S)([⁰¹²³⁴-⁹]+)([₀-₉]+)(?!\w)")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_STRIP = 50
_Y = attrgetter("y")


def read_page(page: Any, is_converted: bool) -> Page:
    characters = Characters(page, is_converted)
    sideways: list[str] = []
    if RIGHT_TO_LEFT.search(characters.text):
        right_to_left = is_right_to_left(characters.text)
        found = _rebuilt_lines(*drawn_glyphs(characters, sideways), right_to_left)
    else:
        right_to_left, found = False, given_lines(characters, sideways)
    left, foot, right, head = page.get_bbox()
    # What is cropped away is still stored.
    shown = (e for e in found if left < e.right and e.left < right and foot - e.size < e.baseline < head)
    lines = [Line(text, *line[1:]) for line in shown if (text := _tidy(line.text))]
    if right_to_left:
        lines = [line._replace(left=-line.right, right=-line.left) for line in lines]
    is_scanned = not lines and not sideways and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return Page(lines, _tidy(" ".join(sideways)), foot, head, is_scanned)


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


def _rebuilt_lines(drawn: list[Glyph], marks: list[Glyph], right_to_left: bool) -> Iterator[Line]:
    """Lines by their baselines, because PDFium also ends one at a vowel mark that is drawn high or low."""
    others = _Strips(marks)
    for letters in rows_of(drawn, go_rightwards=False):
        # Browsers leave the tallest letters of a page's first line, clipped, at the foot of the page before.
        if all(each.text in "أإآ" for each in letters):
            continue
        size, baseline = mode(map(attrgetter("size"), letters)), median(map(_Y, letters))
        for own in _stretches(letters, size)[:: -1 if right_to_left else 1]:
            line = Line("", own[0].left, own[-1].right, baseline, size)
            own = [_raised_digit(each, line) if each.text.isdigit() else each for each in own]
            yield line._replace(text=logical_text(own, list(others.near(line)), right_to_left))


def _stretches(letters: list[Glyph], size: float) -> list[list[Glyph]]:
    """From left to right."""
    letters.sort(key=attrgetter("x"))
    # Justified Arabic has wide spaces.
    widest = 1.5 * GAP * size
    cuts = [i for i, (a, b) in enumerate(pairwise(letters), 1) if b.left - a.right > widest]
    return [letters[first:last] for first, last in pairwise([0, *cuts, len(letters)])]


def _raised_digit(glyph: Glyph, line: Line) -> Glyph:
    is_raised = line.shift_of(glyph) > 0
    return (
        glyph._replace(text=raised("".join(str(unicodedata.digit(each)) for each in glyph.text), ""))
        if is_raised
        else glyph
    )


def _tidy(text: str) -> str:
    if not text.isascii():
        # Characters beyond the first 65,536 arrive as surrogate pairs.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
        # Digits over digits, with nothing before them, are a fraction.
        text = _STACKED.sub(lambda each: unicodedata.normalize("NFKC", f"{each[1]}/{each[2]}"), text)
        text = without_stand_ins(text)
    return text.replace(HYPHEN, "-").strip()
