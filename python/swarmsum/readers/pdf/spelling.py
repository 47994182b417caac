"""A word glyph by glyph: its accents, exponents and missed spaces, and what of it is struck out."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..notation import lowered, raised
from .glyphs import Characters, Glyph
from .lines import Line
from .words import ACCENTS, INTRICATE, Word

_FIGURES = "0123456789-−+"
# Two characters that a space may part.
_PARTED = re.compile(r"[A-Za-zÀ-ÿ,.;:)’”][A-Za-zÀ-ÿ(“]|[a-z,;:]\d|\d[A-Za-z]")


def spelt(characters: Characters, word: Word, line: Line, before: str) -> str:
    """Without what is struck out, with its accents on their letters, and with its exponents raised."""
    if word.formula:
        # Two and a half is not 21/2.
        return " " * (before[-1:].isalnum() and word.formula[0] != "√") + word.formula
    text = characters.text[word.start : word.end]
    is_struck = characters.is_struck(word.left, word.right, line.baseline, line.size)
    is_alone = before in ("", " ")
    if not is_struck and ((word.is_plain and is_alone) or _is_level(characters, word, line)):
        return text
    glyphs = list(_glyphs(characters, range(word.start, word.end), line))
    glyphs = _with_accents(_with_spaces(glyphs, characters.is_converted))
    if is_struck:
        glyphs = [
            e for e in glyphs if e.text == " " or not characters.is_struck(e.middle, e.middle, e.y, e.size)
        ]
    runs = [(shift, "".join(each.text for each in run)) for shift, run in groupby(glyphs, line.shift_of)]
    if len(runs) == 1 and is_alone and not INTRICATE.search(text):
        return runs[0][1]
    text = ""
    for shift, run in runs:
        part = raised(run, before + text) if shift > 0 else lowered(run) if shift < 0 else run
        if not part.strip():
            characters.marks.update(re.findall(r"\w+", run))
        text += part
    return text


def _is_level(characters: Characters, word: Word, line: Line) -> bool:
    """Whether its ends and its figures stand on the baseline, and it has nothing else to look at."""
    heights = [characters.baseline(word.start), characters.baseline(word.end - 1)]
    for match in INTRICATE.finditer(characters.text, word.start, word.end):
        # A raised letter may stand for the sign of degrees.
        is_figure = match[0].isdecimal() and not characters.text.startswith("o", match.end())
        heights.append(characters.ink(match.start())[2] if is_figure else math.inf)
    room = 0.05 * line.size
    return (
        not characters.is_converted
        and line.baseline - room < min(heights) <= max(heights) < line.baseline + room
    )


def _glyphs(characters: Characters, indices: range, line: Line) -> Iterator[Glyph]:
    for index, left, right in zip(indices, *characters.boxes(indices)[::2], strict=True):
        char, y, size = characters.text[index], characters.baseline(index), line.size
        _, _, bottom, top = characters.ink(index) if char in _FIGURES else (0, 0, y, y)
        low, high = (bottom - y) / size, (top - y) / size
        if abs(y - line.baseline) > 0.05 * size:
            size = characters.size(index)
        # A font's own superiors and inferiors differ from its figures only in their shapes.
        elif low > (0.2 if char.isdecimal() else 0.4) or (char.isdecimal() and low < -0.08 and high < 0.36):
            y, size = bottom, 0.6 * size
        yield Glyph(char, left, y, left, right, size)


def _with_spaces(glyphs: list[Glyph], is_converted: bool) -> list[Glyph]:
    """PDFium misses a space that is drawn as room after one letter. Spread letters all have such room."""
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(glyphs)]
    for index, gap in enumerate(gaps):
        before, after = glyphs[index : index + 2]
        if gap > 0.17 and before.y == after.y and " " not in (pair := before.text + after.text):
            is_parted = min(gaps[max(index - 1, 0) : index + 2]) < 0.06 and _PARTED.fullmatch(pair)
            if is_parted or (
                is_converted and gap > 0.2 and not (pair.isalnum() and pair[0].isalpha() == pair[1].isalpha())
            ):
                glyphs[index] = before._replace(text=before.text + " ")
    return glyphs


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    for index, accent in enumerate(glyphs):
        if accent.text in ACCENTS:
            for near in (index + 1, index - 1):
                base = glyphs[near] if 0 <= near < len(glyphs) else accent
                if (
                    base.text.isalpha()
                    and base.text not in ACCENTS
                    and base.left < accent.middle < base.right
                ):
                    letter = unicodedata.normalize("NFC", base.text.replace("ı", "i") + ACCENTS[accent.text])
                    glyphs[near], glyphs[index] = base._replace(text=letter), accent._replace(text="")
                    break
    return [each for each in glyphs if each.text]
