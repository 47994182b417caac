"""A page's lines of text, and where they stand."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from ctypes import c_double, pointer
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from ..scripts import RIGHT_TO_LEFT, is_right_to_left
from .direction import KASHIDA, Glyph, logical_text

UNMAPPED = "\ufffd"
# PDFium ends a line with CR LF or, after a hyphen, with this in the hyphen's place.
_HYPHEN = "\x02"
_LINE = re.compile(f"[^\r\n{_HYPHEN}]+{_HYPHEN}?")


class Line(NamedTuple):
    text: str
    width: float
    baseline: float
    """In points above the foot of the page."""
    size: float


class Page(NamedTuple):
    lines: list[Line]
    height: float
    is_scanned: bool


def read_page(page: Any) -> Page:
    characters = page.get_textpage()
    codes = map(partial(raw.FPDFText_GetUnicode, characters.raw), range(characters.count_chars()))
    text = "".join([chr(code) if 0 < code < 0x110000 else UNMAPPED for code in codes])
    _, foot, _, head = page.get_bbox()
    find_lines = _rebuilt_lines if RIGHT_TO_LEFT.search(text) else _given_lines
    lines = []
    for content, glyphs in find_lines(characters, text):
        inked = [glyph for glyph in glyphs if glyph.is_letter]
        width = max(glyph.right for glyph in inked) - min(glyph.left for glyph in inked)
        baseline, size = median(glyph.y for glyph in inked), median(glyph.size for glyph in inked)
        lines.append(Line(_tidy(content), width, baseline - foot, size))
    is_scanned = not lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return Page(lines, head - foot, is_scanned)


def _given_lines(characters: Any, text: str) -> Iterator[tuple[str, list[Glyph]]]:
    """PDFium's own lines, each with just enough of its glyphs to place it."""
    read = _glyph_reader(characters)
    for match in _LINE.finditer(text):
        inked = [index for index in range(*match.span()) if not text[index].isspace()]
        sample = inked[:: len(inked) // 4 + 1] + inked[-1:]
        glyphs = [read(index, text[index]) for index in sample]
        if any(glyph.is_letter for glyph in glyphs):
            yield match[0], glyphs


def _rebuilt_lines(characters: Any, text: str) -> Iterator[tuple[str, list[Glyph]]]:
    """Lines by their baselines, because PDFium also ends one at a vowel mark that is drawn high or low."""
    lines: list[list[Glyph]] = []
    others: list[tuple[int, Glyph]] = []
    read, handle = _glyph_reader(characters), characters.raw
    for index, char in enumerate(text):
        if char.isspace() and raw.FPDFText_IsGenerated(handle, index):
            continue
        glyph = read(index, char)
        if raw.FPDFText_HasUnicodeMapError(handle, index):
            _, bottom, _, top = characters.get_charbox(index)
            # A flat stroke is a kashida, which only stretches a word to justify its line.
            glyph = glyph._replace(
                text=KASHIDA if top - bottom < 0.2 * glyph.size else UNMAPPED, is_letter=True
            )
        if not glyph.is_letter:
            others.append((len(lines), glyph))
        elif lines and abs(glyph.y - lines[-1][-1].y) < 0.7 * max(glyph.size, lines[-1][-1].size):
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    baselines = [median(glyph.y for glyph in line) for line in lines]
    # A space or a mark may come just before its line's first letter.
    for count, glyph in others:
        if nearby := range(len(lines))[max(count - 1, 0) : count + 1]:
            lines[min(nearby, key=lambda number: abs(baselines[number] - glyph.y))].append(glyph)
    right_to_left = is_right_to_left(text)
    # Browsers leave the tallest letters of a page's first line, clipped, at the foot of the page before.
    whole = (line for line in lines if any(glyph.text not in "أإآ" for glyph in line if glyph.is_letter))
    return ((logical_text(line, right_to_left), line) for line in whole)


def _glyph_reader(characters: Any) -> Callable[[int, str], Glyph]:
    """A function from a character's index and text to its glyph. It reuses its buffers, for speed."""
    handle, x, y, matrix, box = characters.raw, c_double(), c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    to_x, to_y, to_matrix, to_box = map(pointer, (x, y, matrix, box))

    def glyph(index: int, char: str) -> Glyph:
        raw.FPDFText_GetCharOrigin(handle, index, to_x, to_y)
        raw.FPDFText_GetMatrix(handle, index, to_matrix)
        raw.FPDFText_GetLooseCharBox(handle, index, to_box)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        is_letter = not char.isspace() and unicodedata.category(char) not in ("Mn", "Cf")
        return Glyph(char, x.value, y.value, box.left, box.right, size or 1.0, is_letter)

    return glyph


def _tidy(text: str) -> str:
    # Characters beyond the first 65,536 arrive as surrogate pairs.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace(_HYPHEN, "-").strip()
