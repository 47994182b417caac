"""Left-to-right lines, word by word, with their exponents and accents."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import compress, count, groupby, pairwise, repeat, takewhile
from operator import add, gt, sub
from statistics import median
from typing import Any, NamedTuple

from ..blocks import UNSPACED
from ..notation import lowered, raised
from .glyphs import Characters, Glyph
from .holes import rows_of
from .line import GAP, Line
from .unmapped import HYPHEN

# Without spaces to part words, any character may start a column.
_WORD = re.compile(rf"[\u3000-\u9fff]{{1,4}}|[^\s\u3000-\u9fff{HYPHEN}]+{HYPHEN}?|{HYPHEN}")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_SPACES = re.compile(r"[^\S\n]+|\s* ")
_ACCENTS = dict(
    zip(
        "´`ˆ¨˜¸ˇ˘˙˚˝¯˛",
        "\u0301\u0300\u0302\u0308\u0303\u0327\u030c\u0306\u0307\u030a\u030b\u0304\u0328",
        strict=True,
    )
)
_FIGURES = "0123456789-−+"
_SPREAD = re.compile(r"\W?\w \w?\W?")
_PARTED = re.compile(r"[A-Za-zÀ-ÿ,.;:)’”][A-Za-zÀ-ÿ(“]|[a-z,;:]\d|\d[A-Za-z]")
_INTRICATE = re.compile(rf"[\d*∗†‡{''.join(_ACCENTS)}]")


class _Word(NamedTuple):
    """Or several plain words with nothing but spaces between them."""

    start: int
    end: int
    left: float
    right: float
    y: float
    """The height of its middle."""
    size: float
    """As the height of its box suggests."""
    is_plain: bool


def given_lines(characters: Characters, sideways: list[str]) -> Iterator[Line]:
    """Words in PDFium's order, joined while they stay level and close. Its own line ends are not reliable."""
    for row in rows_of(_words(characters), go_rightwards=True):
        line: Line | None = None
        parts: list[str] = []
        first = last = row[0]
        for index, word in enumerate(row):
            if line is None or _is_apart(characters, line, first, last, word):
                if turn := characters.turn(word.start):
                    # Only a watermark or a stamp is set at a slant.
                    sideways += [characters.text[word.start : word.end]] if turn % 90 == 0 else []
                    continue
                if line:
                    yield _closed(characters, line, parts, first, last)
                line, parts, first = _opened(characters, iter(row[index : index + 20])), [], word
            elif _is_spaced(characters, last, word, line.size):
                # TeX draws an underscore as a rule.
                rules = characters.rules and characters.rules_between(line.baseline - 1, line.baseline + 1)
                parts.append(" _"[any(last.right - 1 < a < b < word.left + 1 for _, a, b in rules)])
            parts.append(_spelt(characters, word, line, "".join(parts[-1:])))
            last = word
        if line:
            yield _closed(characters, line, parts, first, last)


def _words(characters: Characters) -> Iterator[_Word]:
    text = characters.text
    spans = list(map(re.Match.span, _WORD.finditer(text)))
    lefts, tops, _, bottoms = characters.boxes([start for start, _ in spans])
    _, last_tops, rights, last_bottoms = characters.boxes([end - 1 for _, end in spans])
    odd = iter([*sorted(_odd_places(characters)), len(text)])
    next_odd = next(odd)
    # Where spaces are drawn, a wider gap may be a hole that is filled later.
    gaps = list(map(sub, lefts[1::5], rights[::5])) or [0]
    usual, widest = 1.2 * median(gaps), 0.34 if characters.draws_spaces else 0.6
    underscores = {
        round(left) + i for _, left, right in characters.rules if right - left < 8 for i in (-1, 0)
    }
    held: list[Any] = []
    for (start, end), left, right, top, bottom, last_y in zip(
        spans, lefts, rights, tops, bottoms, map(add, last_tops, last_bottoms), strict=True
    ):
        y, size = (top + bottom) / 2, (top - bottom) / 1.15 or 1
        rise = abs(last_y / 2 - y)
        is_plain = next_odd >= end and rise < 0.15 * size and left < right
        if (
            is_plain
            and held
            and held[6]
            and 0.1 * size < (gap := left - held[3]) < 0.7 * size
            and (gap < usual or gap < widest * size)
            and abs(y - held[4]) < 0.15 * size
            and text[held[1] : start] == " "
            and text[start] < "\u3000" > text[start - 2]
            and not (underscores and round(held[3]) in underscores)
        ):
            held[1], held[3] = end, right
            continue
        if held:
            yield _Word._make(held)
        held = [start, end, left, right, y, size, is_plain]
        while next_odd < end:
            next_odd = next(odd)
        if right < left or (rise > 4 and rise > 0.6 * characters.size(end - 1)):
            # PDFium runs lone characters together, such as a drop capital and its word.
            for at, left, top, right, bottom in zip(count(start), *characters.boxes(range(start, end))):
                yield _Word(at, at + 1, left, right, (top + bottom) / 2, (top - bottom) / 1.15 or 1, False)
            held = []
    if held:
        yield _Word._make(held)


def _odd_places(characters: Characters) -> Iterator[int]:
    """Where a word needs a closer look: at a figure or an accent, or after a gap without a space."""
    text = characters.text
    yield from map(re.Match.start, _INTRICATE.finditer(text))
    if characters.draws_spaces:
        spaces = list(map(re.Match.start, re.finditer(" ", text)))
        yield from compress(spaces, characters.ask("IsGenerated", spaces))
    if characters.is_converted:
        lefts, _, rights, _ = characters.boxes(range(len(text)))
        gaps = compress(count(1), map(gt, map(sub, lefts[1:], rights), repeat(1.2)))
        yield from (at for at in gaps if _PARTED.match(text, at - 1))


def _is_apart(characters: Characters, line: Line, first: _Word, last: _Word, word: _Word) -> bool:
    """Whether `word` starts a new stretch after one that runs from `first` to `last`."""
    gap, size = word.left - last.right, line.size
    if not -0.7 * size < gap < GAP * size or abs(word.y - first.y) > 0.6 * size:
        return True
    if first is last:
        alone = characters.text[first.start : first.end]
        if len(alone) == 1 and characters.size(word.start) < 0.5 * size:
            return True
        # A line's number is small beside a heading.
        if alone.isdecimal() and gap > max(GAP * characters.size(first.start), 0.4 * size):
            return abs(characters.baseline(first.start) - line.baseline) < 0.1 * size
        # A list's marker stays with its item.
        if " " not in alone and not alone[-1].isalnum():
            return False
    return gap > 0.35 * size and characters.parts_cells(last.end, last.right, word.left, word.y)


def _is_spaced(characters: Characters, last: _Word, word: _Word, size: float) -> bool:
    text, gap = characters.text, word.left - last.right
    if last.end == word.start or not (gap > 0.15 * size or _SPACES.fullmatch(text, last.end, word.start)):
        return False
    if word.start != last.end + 1 and not text[last.end : word.start].isspace():
        return True
    if not characters.is_made_up(last.end):
        # Ghostscript kerns with a space that takes no room.
        [space, after], _ = (
            characters.origins([last.end, word.start]) if gap < 0.08 * size else ([0, size], 0)
        )
        return abs(after - space) > 0.08 * size
    # Neither the room around a figure in Chinese nor that between spread letters is a space.
    sides = text[last.end - 1] + text[word.start]
    is_spread = word.end - last.start < 6 and _SPREAD.fullmatch(text, last.start, word.end)
    return not (_UNSPACED.search(sides) or (is_spread and characters.draws_spaces and gap < 0.35 * size))


def _opened(characters: Characters, words: Iterator[_Word]) -> Line:
    """The line that these open. Its first character may be a note's mark, and so not of its size."""
    near = [first := next(words)]
    near += takewhile(lambda word: word.left - near[-1].right < word.size, words)
    size, baseline = characters.size(first.start), characters.baseline(first.start)
    middle = near[len(near) // 2]
    index = (middle.start + middle.end) // 2
    index -= characters.text[index].isspace()
    larger = characters.size(index)
    if size < larger < 2.5 * size and abs((y := characters.baseline(index)) - baseline) < 0.6 * larger:
        size, baseline = larger, y
    return Line("", first.left, 0, baseline, size)


def _closed(characters: Characters, line: Line, parts: list[str], first: _Word, last: _Word) -> Line:
    font = characters.font(first.start, last.end - 1)
    return Line("".join(parts), line.left, last.right, line.baseline, line.size, font)


def _spelt(characters: Characters, word: _Word, line: Line, before: str) -> str:
    """Without what is struck out, with its accents on their letters, and with its exponents raised."""
    text = characters.text[word.start : word.end]
    is_struck = characters.is_struck(word.left, word.right, line.baseline, line.size)
    is_alone = before in ("", " ")
    if not is_struck and ((word.is_plain and is_alone) or _is_level(characters, word, line)):
        return text
    glyphs = [
        each
        for each in _with_accents(_with_spaces(list(_glyphs(characters, range(word.start, word.end), line))))
        if not is_struck
        or each.text == " "
        or not characters.is_struck(each.middle, each.middle, each.y, each.size)
    ]
    runs = [(shift, "".join(each.text for each in run)) for shift, run in groupby(glyphs, line.shift_of)]
    if len(runs) == 1 and is_alone and not _INTRICATE.search(text):
        return runs[0][1]
    text = ""
    for shift, run in runs:
        text += raised(run, before + text) if shift > 0 else lowered(run) if shift < 0 else run
    return text


def _is_level(characters: Characters, word: _Word, line: Line) -> bool:
    """Whether its ends and its figures stand on the baseline, and it has nothing else to look at."""
    heights = [characters.baseline(word.start), characters.baseline(word.end - 1)]
    for match in _INTRICATE.finditer(characters.text, word.start, word.end):
        heights.append(characters.ink(match.start())[2] if match[0].isdecimal() else math.inf)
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


def _with_spaces(glyphs: list[Glyph]) -> list[Glyph]:
    """PDFium misses a space that is drawn as room after one letter. Spread letters all have such room."""
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(glyphs)]
    for index, gap in enumerate(gaps):
        before, after = glyphs[index : index + 2]
        pair = before.text + after.text
        if gap > 0.17 and min(gaps[max(index - 1, 0) : index + 2]) < 0.06 and before.y == after.y:
            glyphs[index] = before._replace(text=before.text + " " * bool(_PARTED.fullmatch(pair)))
    return glyphs


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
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
    return [each for each in glyphs if each.text]
