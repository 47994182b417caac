"""Fractions and roots within a line. Their parts stand over and under a bar, as if on other lines."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..blocks import GAP
from ..notation import grouped
from .glyphs import Characters

_WIDEST, _MOST_BARS, _LONGEST = 80, 200, 40


class Stack(NamedTuple):
    start: int
    end: int
    left: float
    right: float
    y: float
    text: str


def stacks_of(characters: Characters) -> list[Stack]:
    bars = [bar for bar in characters.rules if bar[2] - bar[1] < _WIDEST][:_MOST_BARS]
    found: list[Stack] = []
    for stack in sorted(filter(None, (_stack_at(characters, *bar) for bar in bars))):
        if found and stack.start < found[-1].end:
            found[-1] = found[-1]._replace(text=GAP, end=max(found[-1].end, stack.end))
        else:
            found.append(stack)
    return found


def _stack_at(characters: Characters, y: float, left: float, right: float) -> Stack | None:
    if (first := characters.nearest((left + right) / 2, y - 4, right - left, 5)) < 0:
        return None

    def is_at_bar(index: int) -> bool:
        a, b, bottom, top = characters.ink(index)
        return left < (a + b) / 2 < right and abs((bottom + top) / 2 - y) < 1.3 * characters.size(first)

    before = list(takewhile(is_at_bar, _inked(characters, first - 1, -1)))[::-1]
    parts = [*before, first, *takewhile(is_at_bar, _inked(characters, first + 1, 1))]
    above = list(takewhile(lambda index: characters.baseline(index) > y, parts))
    below, end = parts[len(above) :], parts[-1] + 1
    lefts, _, rights, _ = characters.boxes(parts)
    if not below or right - left > max(rights) - min(lefts) + 4:
        return None
    lead = next(_inked(characters, parts[0] - 1, -1), parts[0])
    if characters.text[lead] == "√" and not above:
        middle = characters.baseline(below[0]) + 0.25 * characters.size(below[0])
        return Stack(lead, end, characters.ink(lead)[0], right, middle, "√" + _term(characters, below))
    # A displayed fraction is as large as the text, and has a line to itself.
    size = max(map(characters.size, (lead, next(_inked(characters, end, 1), lead))))
    if not above or max(map(characters.size, parts)) > 0.85 * size:
        return None
    text = f"{_term(characters, above)}/{_term(characters, below)}"
    return Stack(parts[0], end, left, right, y, GAP if GAP in text else text)


def _inked(characters: Characters, start: int, step: int) -> Iterator[int]:
    indices = range(start, min(max(start + step * _LONGEST, -1), len(characters.text)), step)
    return (index for index in indices if not characters.text[index].isspace())


def _term(characters: Characters, indices: list[int]) -> str:
    heights = list(map(characters.baseline, indices))
    is_level = max(heights) - min(heights) < 0.5
    return grouped("".join(characters.text[index] for index in indices)) if is_level else GAP
