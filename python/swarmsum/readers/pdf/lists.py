"""Where a list's items start."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..blocks import TICK_BOXES
from .bulk import Box
from .lines import Levels, Line

BULLET = re.compile("[•◦▪‣●■]\\s*|[-–*\ufffd] ")
MARKER = re.compile(r"\W|\(?\w{1,2}[.)]|\[\d+\]|[\d.]+(?<=\.\d)\.?")
"""A list's markers stand apart from its items, as cells do."""

ORDINAL = re.compile(r"\(?(\d{1,2}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)]\s")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * tens + units for tens in range(3) for units in _UNITS]
_LONGEST_ITEM = 40
# In font sizes.
_SHORT = 12
# Not an article or a preposition, which are short.
_ITEM_END = re.compile(r"(\w{5}|\b[A-Z]\w+|\))$")


def with_drawn_bullets(lines: list[Line], dots: list[Box], walls: list[Box]) -> list[Line]:
    """With a bullet, or a box to tick, at the start of each line that has a small shape before it."""
    if not dots:
        return lines
    levels, found, outlined = Levels(lines), list(lines), set(walls)
    shapes: dict[int, list[Box]] = defaultdict(list)
    for left, bottom, right, top in dots:
        width, middle = right - left, (bottom + top) / 2
        level = levels.between(middle - 3 * width, middle)
        level = [at for at in level if width < 7 or middle - lines[at].baseline < width]
        # What follows other words is a sign within their line.
        if near := [
            at for at in level if left - width < lines[at].right and lines[at].left < right + 7 * width
        ]:
            line = lines[index := min(near, key=lambda at: lines[at].left)]
            if right < line.left and middle - line.baseline < 0.6 * line.size and not BULLET.match(line.text):
                if width < 0.6 * line.size:
                    found[index] = line._replace(text=f"• {line.text}", left=left)
                elif width < 1.5 * line.size > line.left - right:
                    shapes[index].append((left, bottom, right, top))
    for index, own in shapes.items():
        if any((left, bottom, left, top) in outlined for left, bottom, _, top in own):
            # An empty box is an outline, and perhaps a ground.
            sign = TICK_BOXES[len(own) > 2]
            found[index] = lines[index]._replace(text=f"{sign} {lines[index].text}", left=own[0][0])
    return found


def item_starts(lines: list[Line]) -> set[int]:
    """The lines whose numbers or letters follow one another."""
    starts: set[int] = set()
    seen: dict[tuple[str, int], int] = {}
    for index, line in enumerate(lines):
        for style, number in _readings(line.text):
            earlier = seen.get((style, number - 1), -_LONGEST_ITEM)
            if follows := index - earlier < _LONGEST_ITEM:
                starts |= {earlier, index}
            # Other letters are people's initials.
            if follows or number == 1 or "1" in style:
                seen[style, number] = index
    return starts


def unmarked_item_starts(lines: list[Line], usual_size: float) -> set[int]:
    """The lines of an address or a list of skills: each a few words that open with a capital."""
    return {
        index
        for index, (above, line) in enumerate(pairwise(lines), 1)
        if line.width < _SHORT * line.size > above.width
        and _is_next_item(above, line, usual_size)
        # The narrowest prose has lines that start in mid-sentence.
        and not any(e.text[0].islower() and e.overlaps(line) for e in lines[max(index - 2, 0) : index + 3])
    }


def _is_next_item(above: Line, line: Line, usual_size: float) -> bool:
    is_plain = line.size < 1.12 * usual_size and line.font == above.font == ""
    is_whole = above.text[0].isalnum() and _ITEM_END.search(above.text) is not None
    return is_plain and is_whole and line.text[0].isupper() and abs(line.left - above.left) < 1


def _readings(text: str) -> Iterator[tuple[str, int]]:
    """What the list's first marker would be, and this one's place. An "i" may be the first or the ninth."""
    if not (match := ORDINAL.match(text)):
        return
    marker, ordinal = match[0], match[1]
    if ordinal.isdecimal():
        yield marker.replace(ordinal, "1"), int(ordinal)
    elif len(ordinal) == 1:
        yield marker.replace(ordinal, "aA"[ordinal.isupper()]), ord(ordinal.lower()) - ord("a") + 1
    if ordinal.lower() in _ROMAN:
        yield marker.replace(ordinal, "iI"[ordinal.isupper()]), _ROMAN.index(ordinal.lower())
