"""What PDFium knows of each character on a page. Its calls are the reader's cost, so most are in bulk."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import PdfBitmap, PdfMatrix, raw

from .bulk import address, bounds, outputs, plain, results
from .objects import turn_upright, unpacked
from .unmapped import HYPHEN, UNMAPPED, with_letters
from .unseen import shown_text, survey, uncovered_text

KASHIDA = "ـ"

_MOST_RULES, _SAMPLED_OBJECTS = 200, 200
_FIXED = re.compile(rb"(?i)mono(?!type)|nimbusmon|courier|consol|menlo|cmtt|typewriter")
_BOLD = re.compile(rb"(?i)bold|black|-medi\b|cmbx")


class Glyph(NamedTuple):
    text: str
    x: float
    y: float
    left: float
    right: float
    size: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Characters:
    def __init__(self, page: Any, producer: str) -> None:
        self.producer = producer
        self.is_converted = re.search("Ghostscript|Distiller", producer) is not None
        """Whether it was PostScript, whose spaces may be only room after a letter."""
        self.objects, self._drawn = unpacked(page), page
        self.marks: set[str] = set()
        """The notes' marks that have been left out of its words."""
        self._numbers, self._matrix = (ctypes.c_double * 4)(), (ctypes.c_float * 6)()
        self._to_numbers = [ctypes.addressof(self._numbers) + 8 * index for index in range(4)]
        self._name = ctypes.create_string_buffer(200)
        # PDFium orders text as the page is shown, but what counts is how it is drawn.
        page.set_rotation(0)
        text = self._load(page)
        samples = (re.compile(r"\S").search(text, at) for at in range(0, len(text), len(text) // 9 + 1))
        turns = Counter(self.turn(match.start()) for match in samples if match)
        if turns and (angle := turns.most_common(1)[0][0]) in (90, 180, 270):
            turn_upright(page, angle)
            text = self._load(page)
        drawing = survey(page, self.objects)
        text = uncovered_text(with_letters(text, self), self._handle, drawing, self.objects)
        self.text = shown_text(text, page, self._page, drawing)
        self.rules = sorted(((bottom + top) / 2, left, right) for left, bottom, right, top in drawing.rules)
        self.pictured, self.dots, self.frames = drawing.pictured, drawing.dots, drawing.frames
        self.walls = sorted(drawing.walls)

    def _load(self, page: Any) -> str:
        self._page = page.get_textpage()
        self._handle, count = address(self._page.raw), self._page.count_chars()
        units = (ctypes.c_ushort * (2 * count + 1))()
        # All at once is quicker, but leaves out what has no letter, and so shifts the indices.
        if raw.FPDFText_GetText(self._page.raw, 0, count, units) == count + 1:
            text = bytes(units)[: 2 * count].decode("utf-16-le", "replace")
            if len(text) == count and "\0" not in text:
                return text.replace("\ufffe", HYPHEN)
        codes = self.ask("GetUnicode", range(count))
        return "".join([chr(code) if 0 < code < 0x110000 else UNMAPPED for code in codes])

    def ask(self, name: str, indices: Sequence[int]) -> list[Any]:
        """What one of PDFium's `FPDFText_` functions says of each character."""
        return results(f"FPDFText_{name}", self._handle, indices)

    def origins(self, indices: Sequence[int]) -> list[list[float]]:
        """Two lists: each character's `x` and `y`."""
        return outputs("FPDFText_GetCharOrigin", indices, self._handle)

    def boxes(self, indices: Sequence[int]) -> list[list[float]]:
        """Four lists: the left, top, right and bottom of the room that each character takes."""
        return outputs("FPDFText_GetLooseCharBox", indices, self._handle)

    def ink(self, index: int) -> list[float]:
        """The left, right, bottom and top of what a character draws."""
        plain("FPDFText_GetCharBox")(self._handle, index, *self._to_numbers)
        return self._numbers[:]

    def opens_right(self, index: int) -> bool:
        """Whether the top of a character's ink is on its right, as that of < is."""
        (left, right, bottom, top), (x, _, _, y) = self.ink(index), self._drawn.get_bbox()
        place = PdfMatrix().translate(x - left, top - y)
        place = place.scale(24 / (right - left or 1), 24 / (top - bottom or 1))
        bitmap = PdfBitmap.new_native(24, 24, raw.FPDFBitmap_Gray)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, 24, 24)
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self._drawn, place.to_raw(), raw.FS_RECTF(0, 0, 24, 24), 0
        )
        # The half without ink is of one colour, whatever that is.
        pixels = bitmap.to_numpy()[:5]
        return bool(pixels[:, 12:].std() > pixels[:, :12].std())

    def nearest(self, x: float, y: float, width: float, height: float) -> int:
        """The character nearest to the middle of a box that it reaches into, or a negative number."""
        return int(plain("FPDFText_GetCharIndexAtPos")(self._handle, x, y, width, height))

    def baseline(self, index: int) -> float:
        plain("FPDFText_GetCharOrigin")(self._handle, index, *self._to_numbers[:2])
        return float(self._numbers[1])

    def _axes(self, index: int) -> list[float]:
        plain("FPDFText_GetMatrix")(self._handle, index, self._matrix)
        return self._matrix[:4]

    def turn(self, index: int) -> int:
        """The degrees by which a character is turned. A scan's skew is none."""
        a, b, _, d = self._axes(index)
        degrees = math.degrees(math.atan2(b, a)) if b or d < 0 else 0
        return 10 * round(degrees / 10) % 360 if math.isfinite(degrees) else 0

    def size(self, index: int) -> float:
        size = abs(plain("FPDFText_GetFontSize")(self._handle, index)) * math.hypot(*self._axes(index)[2:])
        return float(size) if 0 < size < math.inf else 1.0

    def font_name(self, index: int) -> bytes:
        self._name.value = b""
        plain("FPDFText_GetFontInfo")(self._handle, index, self._name, len(self._name), None)
        return self._name.value

    def has_font(self, name: re.Pattern[bytes]) -> bool:
        for font in set(results("FPDFTextObj_GetFont", self.objects.texts)):
            self._name.value = b""
            plain("FPDFFont_GetBaseFontName")(font, self._name, len(self._name))
            if name.search(self._name.value):
                return True
        return False

    def font(self, first: int, last: int) -> str:
        """What the font is at both ends and between them: "fixed", "bold" or nothing."""
        style = _style(self.font_name(first))
        others = (self.font_name(index) for index in (last, (first + last) // 2))
        # A space that PDFium has made up has no font.
        return style if style and all(_style(name) == style for name in others if name) else ""

    def rules_between(self, low: float, high: float) -> list[tuple[float, float, float]]:
        """The height, left and right of the thin rules within a band of the page."""
        first = bisect(self.rules, (low,))
        return self.rules[first : min(bisect(self.rules, (high,)), first + _MOST_RULES)]

    def is_struck(self, left: float, right: float, baseline: float, size: float) -> bool:
        rules = self.rules and self.rules_between(baseline + 0.1 * size, baseline + 0.45 * size)
        return bool(rules) and any(start < right and left < end for _, start, end in rules)

    @cached_property
    def draws_spaces(self) -> bool:
        if self.keeps_spaces or len(self.objects.texts) < self.text.count(" "):
            return self.keeps_spaces
        sample = bounds(self.objects.texts[:_SAMPLED_OBJECTS])
        return sum(left == right for left, _, right, _ in sample) > len(sample) / 12

    @cached_property
    def keeps_spaces(self) -> bool:
        """Whether those that it draws are among its characters."""
        spaces = [match.start() for match in islice(re.finditer(r" (?<=\w\w )", self.text), 50)]
        return 2 * sum(self.ask("IsGenerated", spaces)) <= len(spaces)

    @cached_property
    def _blanks(self) -> list[tuple[float, float]]:
        return sorted((y, left) for left, y, right, _ in bounds(self.objects.texts) if left == right)

    def has_blank(self, left: float, right: float, middle: float, size: float) -> bool:
        """Whether a gap has a space in it that is an object by itself, which PDFium drops."""
        low, high = (bisect(self._blanks, (y,)) for y in (middle - 0.7 * size, middle))
        return any(left - 1 < x < right for _, x in self._blanks[low : min(high, low + _MOST_RULES)])

    def is_made_up(self, index: int) -> bool:
        """Whether PDFium has put it in, as it does a space in a gap."""
        return bool(plain("FPDFText_IsGenerated")(self._handle, index))

    def has_wall(self, left: float, right: float, middle: float) -> bool:
        """Whether a gap has a border in it."""
        if not self.walls:
            return False
        first = bisect(self.walls, (left,))
        walls = self.walls[first : min(bisect(self.walls, (right,)), first + _MOST_RULES)]
        return any(bottom < middle < top for _, bottom, _, top in walls)


@lru_cache(maxsize=256)
def _style(name: bytes) -> str:
    return "fixed" if _FIXED.search(name) else "bold" if _BOLD.search(name) else ""


@lru_cache(maxsize=4096)
def is_letter(text: str) -> bool:
    """Whether it is seen and stands on the baseline, unlike a space or a vowel mark."""
    return any(not char.isspace() and unicodedata.category(char) not in ("Mn", "Cf") for char in text)
