"""A page's text as stretches of lines, and where they stand."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from operator import attrgetter
from statistics import median, mode
from typing import Any, NamedTuple

from pypdfium2 import raw

from ..notation import lowered, raised
from .clusters import drawn_glyphs
from .direction import RIGHT_TO_LEFT, is_right_to_left, logical_text
from .glyphs import HYPHEN, Characters, Glyph
from .holes import rows_of
from .unseen import without_stand_ins

_REST_OF_LINE = re.compile(f"[^\r\n{HYPHEN}]{{1,200}}")
_SPACES = re.compile(r"[^\S\n]+|\s* ")
_STACKED = re.compile(r"(?<!\S)([⁰¹²³⁴-⁹]+)([₀-₉]+)(?!\w)")
_ACCENTS = dict(
    zip(
        "´`ˆ¨˜¸ˇ˘˙˚˝¯˛",
        "\u0301\u0300\u0302\u0308\u0303\u0327\u030c\u0306\u0307\u030a\u030b\u0304\u0328",
        strict=True,
    )
)
# Only a word with one of these is worth reading glyph by glyph.
_INTRICATE = re.compile(rf"[\d*∗†‡{''.join(_ACCENTS)}]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# In font sizes: a gap this wide may part columns, or cells, or a line from its number.
_GAP = 0.8
_STRIP = 50
_Y = attrgetter("y")


class Line(NamedTuple):
    """Text on one baseline. On a right-to-left page, `left` and `right` are mirrored."""

    text: str
    left: float
    right: float
    baseline: float
    """In points above the foot of the page."""
    size: float
    font: str = ""
    """"bold", "fixed" or nothing."""
    cells: tuple[str, ...] = ()
    """Its texts, if wide gaps divide it."""
    parts: tuple[Any, ...] = ()
    """The lines that it was joined from, across any gap."""

    @property
    def width(self) -> float:
        return self.right - self.left


class Page(NamedTuple):
    lines: list[Line]
    sideways: str
    """What is turned on its side, such as a stamp in the margin."""
    height: float
    is_scanned: bool


def read_page(page: Any) -> Page:
    characters = Characters(page)
    # PDFium orders text as the page is shown.
    if characters.angle != page.get_rotation():
        page.set_rotation(characters.angle)
        characters = Characters(page)
    sideways: list[str] = []
    right_to_left = is_right_to_left(characters.text)
    if RIGHT_TO_LEFT.search(characters.text):
        found = _rebuilt_lines(drawn_glyphs(characters, sideways), right_to_left)
    else:
        found = _given_lines(characters, sideways)
    lines = [line._replace(text=text) for line in found if (text := _tidy(line.text))]
    if right_to_left:
        lines = [line._replace(left=-line.right, right=-line.left) for line in lines]
    is_scanned = not lines and not sideways and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return Page(lines, _tidy(" ".join(sideways)), characters.height, is_scanned)


def _given_lines(characters: Characters, sideways: list[str]) -> Iterator[Line]:
    """Words in PDFium's order, joined while they stay level and close. Its own line ends are not reliable."""
    text = characters.text
    line: Line | None = None
    parts: list[str] = []
    previous, right, height = 0, 0.0, 0.0
    for start, end, left, word_right, middle, _ in chain.from_iterable(rows_of(characters.words())):
        if (
            line is None
            or not -0.7 * line.size < left - right < _GAP * line.size
            or (
                left - right > 0.35 * line.size
                # A list's marker stays with its item.
                and (len(parts) > 1 or parts[0][-1:].isalnum())
                and characters.parts_cells(previous, right, left, middle)
            )
            or abs(middle - height) > 0.6 * line.size
            or (len(parts) == 1 == len(parts[0]) and characters.glyph(start).size < 0.5 * line.size)
        ):
            if turn := characters.turn(start):
                # Only a watermark or a stamp is set at a slant.
                sideways += [text[start:end]] if turn % 90 == 0 else []
                continue
            if line:
                yield line._replace(text="".join(parts), right=right)
            line, parts, height = _opened(characters, start, left), [], middle
        elif previous != start and (
            left - right > 0.15 * line.size or _SPACES.fullmatch(text, previous, start)
        ):
            parts.append(" ")
        word = text[start:end]
        if _INTRICATE.search(word) or characters.is_touched(left, word_right, middle):
            glyphs = map(characters.glyph, range(start, end))
            word = _spelt(
                [each for each in glyphs if not characters.is_struck(each)], line, "".join(parts[-1:])
            )
        parts.append(word)
        previous, right = end, word_right
    if line:
        yield line._replace(text="".join(parts), right=right)


def _opened(characters: Characters, start: int, left: float) -> Line:
    """A line that starts at a character, which may be a note's mark and so not of the line's size."""
    rest = _REST_OF_LINE.match(characters.text, start)
    last = start + len(rest[0].rstrip()) - 1 if rest else start
    first, later = characters.glyph(start), characters.glyph((start + last + 1) // 2)
    usual = (
        later
        if later.is_letter and later.size > first.size and abs(later.y - first.y) < 0.6 * later.size
        else first
    )
    return Line("", left, 0, usual.y, usual.size, characters.font(start, last))


def _spelt(glyphs: list[Glyph], line: Line, before: str) -> str:
    """A word with its accents on their letters, and its exponents raised."""
    for index, accent in enumerate(glyphs):
        if accent.text in _ACCENTS:
            for near in (index + 1, index - 1):
                base = glyphs[near] if 0 <= near < len(glyphs) else accent
                if (
                    base.text.isalpha()
                    and base.text not in _ACCENTS
                    and base.left < accent.middle < base.right
                ):
                    letter = unicodedata.normalize("NFC", base.text.replace("ı", "i") + _ACCENTS[accent.text])
                    glyphs[near], glyphs[index] = base._replace(text=letter), accent._replace(text="")
                    break
    word = ""
    for shift, group in groupby((each for each in glyphs if each.text), lambda each: _shift(each, line)):
        text = "".join(each.text for each in group)
        word += raised(text, before + word) if shift > 0 else lowered(text) if shift < 0 else text
    return word


def _shift(glyph: Glyph, line: Line) -> int:
    rise = (glyph.y - line.baseline) / line.size
    return 0 if glyph.size > 0.92 * line.size and abs(rise) < 0.25 else (rise > 0.15) - (rise < -0.08)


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


def _rebuilt_lines(drawn: Iterator[Glyph], right_to_left: bool) -> Iterator[Line]:
    """Lines by their baselines, because PDFium also ends one at a vowel mark that is drawn high or low."""
    glyphs = list(drawn)
    others = _Strips(each for each in glyphs if not each.is_letter)
    lines = rows_of(each for each in glyphs if each.is_letter)
    for letters in lines:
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
    widest = 1.5 * _GAP * size
    cuts = [i for i, (a, b) in enumerate(pairwise(letters), 1) if b.left - a.right > widest]
    return [letters[first:last] for first, last in pairwise([0, *cuts, len(letters)])]


def _raised_digit(glyph: Glyph, line: Line) -> Glyph:
    is_raised = _shift(glyph, line) > 0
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
