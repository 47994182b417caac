"""Lines from words in the order that PDFium gives them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import sub

from ..blocks import UNSPACED
from .glyphs import Characters
from .holes import rows_of
from .initials import INITIAL, INITIAL_SIZE
from .lines import GAP, NARROWEST_GAP, Line
from .spelling import spelt
from .words import Word, words_of

_UNSPACED = re.compile(f"[{UNSPACED}]")
_KOREAN = re.compile("[가-힣]")
_SPACES = re.compile(r"[^\S\n]+|\s* ")
# Two lone letters, or one and a stop.
_SPREAD = re.compile(r"\W?\w (\w\W?|[.,;:!?)])")


def given_lines(characters: Characters, sideways: list[str]) -> Iterator[Line]:
    """Words in PDFium's order, joined while they stay level and close. Its own line ends are not reliable."""
    words, are_parted = words_of(characters), partial(_are_parted, characters)
    for row in rows_of(words, are_parted, lambda word: characters.size(word.start), go_rightwards=True):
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
            parts.append(spelt(characters, word, line, "".join(parts[-1:])))
            last = word
        if line:
            yield _closed(characters, line, parts, first, last)


def _is_apart(characters: Characters, line: Line, first: Word, last: Word, word: Word) -> bool:
    """Whether `word` starts a new stretch after one that runs from `first` to `last`."""
    gap, size = word.left - last.right, line.size
    if not -0.7 * size < gap < GAP * size or abs(word.y - first.y) > 0.6 * size:
        return True
    is_lone = last.end - first.start == 1 or INITIAL.fullmatch(characters.text, first.start, last.end)
    if is_lone and size > INITIAL_SIZE * characters.size(word.start):
        return True
    if first is last:
        alone = characters.text[first.start : first.end]
        # A line's number is small beside a heading.
        if alone.isdecimal() and gap > max(GAP * characters.size(first.start), 0.4 * size):
            return abs(characters.baseline(first.start) - line.baseline) < 0.1 * size
        # A list's marker stays with its item.
        if " " not in alone and not alone[-1].isalnum():
            return False
    if gap > 0.35 * size:
        return _are_parted(characters, last, word)
    return gap > NARROWEST_GAP * size and characters.has_wall(last.right, word.left, word.y)


def _are_parted(characters: Characters, last: Word, word: Word) -> bool:
    """Whether the gap between them has a border in it or, unlike those between words, no space."""
    sides = [at for at in (last.end, word.start - 1) if characters.text[at : at + 1].isspace()]
    is_bare = bool(sides) and characters.draws_spaces and all(map(characters.is_made_up, sides))
    is_bare = is_bare and not characters.has_blank(last.right, word.left, word.y, word.size)
    return is_bare or characters.has_wall(last.right, word.left, word.y)


def _is_spaced(characters: Characters, last: Word, word: Word, size: float) -> bool:
    text, gap = characters.text, word.left - last.right
    if last.formula or word.formula:
        return gap > 0.2 * size or ("/" in last.formula and text[word.start].isalnum())
    if last.end == word.start or not (gap > 0.15 * size or _SPACES.fullmatch(text, last.end, word.start)):
        return False
    if not text[last.end : word.start].isspace():
        return True
    if not characters.is_made_up(last.end):
        # Ghostscript kerns with a space that takes no room.
        return gap > 0.08 * size or abs(sub(*characters.origins([last.end, word.start])[0])) > 0.12 * size
    # Neither the room around a figure in Chinese or Korean nor that between spread letters is a space.
    sides = text[last.end - 1] + text[word.start]
    is_spread = word.end - last.start < 6 and _SPREAD.fullmatch(text, last.start, word.end)
    is_room = (is_spread or _KOREAN.search(sides)) and characters.draws_spaces and gap < 0.35 * size
    if is_room or _UNSPACED.search(sides):
        return characters.has_blank(last.right, word.left, word.y, size)
    return True


def _opened(characters: Characters, words: Iterator[Word]) -> Line:
    """The line that these open. Its first character may be a note's mark, and so not of its size."""
    near = [first := next(words)]
    near += takewhile(lambda word: word.left - near[-1].right < word.size, words)
    size, baseline = characters.size(first.start), characters.baseline(first.start)
    middle = near[len(near) // 2]
    index = (middle.start + middle.end) // 2
    index -= characters.text[index].isspace()
    larger = characters.size(index)
    if (
        (size < larger or (first.formula and not middle.formula))
        and larger < 2.5 * size
        and abs((y := characters.baseline(index)) - baseline) < (1.2 if first.formula else 0.6) * larger
    ):
        size, baseline = larger, y
    return Line("", first.left, 0, baseline, size)


def _closed(characters: Characters, line: Line, parts: list[str], first: Word, last: Word) -> Line:
    font = characters.font(first.start, last.end - 1)
    return Line("".join(parts), line.left, last.right, line.baseline, line.size, font)
