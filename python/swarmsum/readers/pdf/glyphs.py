"""What PDFium knows of each character on a page. Its calls are the reader's cost, so buffers are reused."""

import math
import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from ctypes import c_double, c_ushort, create_string_buffer, pointer
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import raw

from .bulk import address, outputs, results
from .unseen import shown_text, survey

UNMAPPED = "\ufffd"
KASHIDA = "ـ"
HYPHEN = "\x02"
"""What PDFium puts in place of a hyphen that ends a line."""

# Without spaces to part words, any character may start a column.
_WORD = re.compile(rf"[\u3000-\u9fff]{{1,4}}|[^\s\u3000-\u9fff{HYPHEN}]+{HYPHEN}?|{HYPHEN}")
_FIXED = re.compile(rb"(?i)mono(?!type)|nimbusmon|courier|consol|menlo|cmtt|typewriter")
_BOLD = re.compile(rb"(?i)bold|black|-medi\b|cmbx")


class Glyph(NamedTuple):
    text: str
    x: float
    y: float
    left: float
    right: float
    size: float
    is_letter: bool
    """Whether it is seen and stands on the baseline, unlike a space or a vowel mark."""

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Word(NamedTuple):
    start: int
    end: int
    left: float
    right: float
    y: float
    """The height of its middle."""
    size: float
    """As the height of its box suggests."""


class Characters:
    def __init__(self, page: Any) -> None:
        self._page = page.get_textpage()
        self._handle = self._page.raw
        self._x, self._y, self._matrix, self._box = c_double(), c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
        self._to_x, self._to_y, self._to_matrix, self._to_box = map(
            pointer, (self._x, self._y, self._matrix, self._box)
        )
        self._name = create_string_buffer(200)
        drawing = survey(page)
        self.text = shown_text(self._text(), page, self._page, drawing)
        left, self.foot, right, head = page.get_bbox()
        self.height = head - self.foot
        # A page may be drawn on its side, to be turned when it is shown. Then `_turned` sets it upright.
        self.angle = 0
        inked = [m.start() for m in re.finditer(r"\S{1,20}", self.text)]
        turns = Counter(self.turn(index) for index in inked[:: len(inked) // 9 + 1])
        if turns and (angle := turns.most_common(1)[0][0]) % 90 == 0:
            self.angle = angle
        if self.angle:
            corners = [self._turned(x, y)[1] for x, y in ((left, self.foot), (right, head))]
            self.foot, self.height = min(corners), abs(corners[0] - corners[1])
        self.objects = [] if self.angle else drawing.texts
        """The text objects whose places are in the page's own units."""
        self.rules: dict[float, list[tuple[float, float, float]]] = defaultdict(list)
        """The left, right and height of each thin rule, by its band of the page."""
        for left, bottom, right, top in () if self.angle else drawing.rules:
            middle = (bottom + top) / 2 - self.foot
            self.rules[middle // 8].append((left, right, middle))
        self._walls = sorted(() if self.angle else drawing.walls)

    def _text(self) -> str:
        count = self._page.count_chars()
        units = (c_ushort * (2 * count + 1))()
        # All at once is quicker, but leaves out what has no letter, and so shifts the indices.
        if raw.FPDFText_GetText(self._handle, 0, count, units) == count + 1:
            text = bytes(units)[: 2 * count].decode("utf-16-le", "replace")
            if len(text) == count and "\0" not in text:
                return text.replace("\ufffe", HYPHEN)
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join([chr(code) if 0 < code < 0x110000 else UNMAPPED for code in codes])

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        if not self.angle:
            return x, y
        return {90: (y, -x), 180: (-x, -y), 270: (-y, x)}[self.angle]

    def turn(self, index: int) -> int:
        """The degrees by which a character is turned from the rest of the page. A scan's skew is none."""
        raw.FPDFText_GetMatrix(self._handle, index, self._to_matrix)
        degrees = (
            math.degrees(math.atan2(self._matrix.b, self._matrix.a))
            if self._matrix.b or self._matrix.d < 0
            else 0
        )
        return (10 * round(degrees / 10) - self.angle) % 360 if math.isfinite(degrees) else 0

    def _upright(self, *edges: list[float]) -> tuple[list[float], ...]:
        """Lefts, rights, bottoms and tops, turned as the page is."""
        for _ in range(self.angle // 90):
            lefts, rights, bottoms, tops = edges
            edges = bottoms, tops, [-each for each in rights], [-each for each in lefts]
        return edges

    def _boxes(self, indices: Sequence[int]) -> list[list[float]]:
        """Four lists: each character's left, right, the height of its middle, and its size."""
        lefts, tops, rights, bottoms = outputs("FPDFText_GetLooseCharBox", indices, address(self._handle))
        lefts, rights, bottoms, tops = self._upright(lefts, rights, bottoms, tops)
        middles = [(top + bottom) / 2 - self.foot for top, bottom in zip(tops, bottoms, strict=True)]
        return [
            lefts,
            rights,
            middles,
            [(top - bottom) / 1.15 or 1 for top, bottom in zip(tops, bottoms, strict=True)],
        ]

    def words(self) -> Iterator[Word]:
        spans = [match.span() for match in _WORD.finditer(self.text)]
        firsts, lasts = self._boxes([start for start, _ in spans]), self._boxes([end - 1 for _, end in spans])
        for (start, end), left, _, y, size, right, last_y in zip(spans, *firsts, *lasts[1:3], strict=True):
            if abs(last_y - y) < 4 or abs(last_y - y) < 0.6 * self.size(end - 1):
                yield Word(start, end, left, right, y, size)
            else:
                # PDFium runs lone characters together, such as a drop capital and its word.
                indices = range(start, end)
                yield from map(Word, indices, range(start + 1, end + 1), *self._boxes(indices))

    def places(self, indices: Sequence[int]) -> list[list[float]]:
        """Four lists: each character's `x`, `y`, `left` and `right`."""
        xs, ys = outputs("FPDFText_GetCharOrigin", indices, address(self._handle))
        if self.angle and indices:
            xs, ys = map(list, zip(*map(self._turned, xs, ys), strict=True))
        return [xs, [y - self.foot for y in ys], *self._boxes(indices)[:2]]

    def glyph(self, index: int) -> Glyph:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._to_x, self._to_y)
        raw.FPDFText_GetLooseCharBox(self._handle, index, self._to_box)
        box, char = self._box, self.text[index]
        x, y = self._turned(self._x.value, self._y.value)
        left, right = sorted((self._turned(box.left, box.bottom)[0], self._turned(box.right, box.top)[0]))
        return Glyph(char, x, y - self.foot, left, right, self.size(index), is_letter(char))

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._handle, index, self._to_matrix)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(self._matrix.c, self._matrix.d)
        return float(size) if 0 < size < math.inf else 1.0

    def font(self, *indices: int) -> str:
        """What the characters' fonts all are: "fixed", "bold" or nothing."""
        found = set()
        for index in indices:
            self._name.value = b""
            raw.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
            name = self._name.value
            found.add("fixed" if _FIXED.search(name) else "bold" if _BOLD.search(name) else "")
        return found.pop() if len(found) == 1 else ""

    def owners(self) -> list[int | None]:
        """The object that draws each character."""
        return results("FPDFText_GetTextObject", address(self._handle), range(len(self.text)))

    def inks(self, indices: Sequence[int]) -> Iterator[tuple[float, float, float, float]]:
        """The left, right, bottom and top of what each character draws."""
        lefts, rights, bottoms, tops = self._upright(
            *outputs("FPDFText_GetCharBox", indices, address(self._handle))
        )
        return zip(
            lefts, rights, [e - self.foot for e in bottoms], [e - self.foot for e in tops], strict=True
        )

    def is_unmapped(self, index: int) -> bool:
        return bool(raw.FPDFText_HasUnicodeMapError(self._handle, index))

    def _rules_near(self, height: float) -> Iterator[tuple[float, float, float]]:
        for band in (height // 8 - 1, height // 8, height // 8 + 1):
            yield from self.rules.get(band, [])[:50]

    def is_touched(self, left: float, right: float, middle: float) -> bool:
        return bool(self.rules) and any(
            a < right and left < b and abs(y - middle) < 4 for a, b, y in self._rules_near(middle)
        )

    @cached_property
    def _draws_spaces(self) -> bool:
        spaces = [match.start() for match in islice(re.finditer(" ", self.text), 20)]
        return 2 * sum(results("FPDFText_IsGenerated", address(self._handle), spaces)) < len(spaces)

    def parts_cells(self, index: int, left: float, right: float, middle: float) -> bool:
        """Whether a gap has a border in it or, unlike those between words, no space."""
        if self._draws_spaces and raw.FPDFText_IsGenerated(self._handle, index):
            return True
        first = bisect(self._walls, (left,))
        walls = self._walls[first : min(bisect(self._walls, (right,)), first + 200)]
        return any(bottom < middle + self.foot < top for _, bottom, _, top in walls)

    def is_struck(self, glyph: Glyph) -> bool:
        return bool(self.rules) and any(
            left - 1 < glyph.middle < right + 1 and 0.1 < (y - glyph.y) / glyph.size < 0.45
            for left, right, y in self._rules_near(glyph.y + 0.3 * glyph.size)
        )


@lru_cache(maxsize=4096)
def is_letter(text: str) -> bool:
    return any(not char.isspace() and unicodedata.category(char) not in ("Mn", "Cf") for char in text)
