"""A left-to-right page as words. Plain ones come a phrase at a time, which is much quicker."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, repeat
from operator import add, gt, sub
from statistics import median
from typing import NamedTuple

from .glyphs import Characters
from .initials import INITIAL_SIZE
from .stacks import stacks_of
from .unmapped import HYPHEN

# Without spaces to part words, any character may start a column.
_WORD = re.compile(rf"[\u3000-\u9fff]{{1,4}}|[^\s\u3000-\u9fff{HYPHEN}]+{HYPHEN}?|{HYPHEN}")
ACCENTS = dict(
    zip(
        "´`ˆ¨˜¸ˇ˘˙˚˝¯˛",
        "\u0301\u0300\u0302\u0308\u0303\u0327\u030c\u0306\u0307\u030a\u030b\u0304\u0328",
        strict=True,
    )
)
INTRICATE = re.compile(rf"[\d*∗†‡{''.join(ACCENTS)}]")


class Word(NamedTuple):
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
    formula: str = ""
    """Its text, if it is a fraction or a root."""


def words_of(characters: Characters) -> Iterable[Word]:
    if not (stacks := stacks_of(characters)):
        return _words(characters, characters.text)
    text = list(characters.text)
    formulas = []
    for start, end, left, right, y, formula in stacks:
        text[start:end] = "\n" * (end - start)
        formulas.append(Word(start, end, left, right, y, characters.size(end - 1) / 0.7, False, formula))
    return sorted([*_words(characters, "".join(text)), *formulas])


def _words(characters: Characters, text: str) -> Iterator[Word]:
    spans = list(map(re.Match.span, _WORD.finditer(text)))
    lefts, tops, _, bottoms = characters.boxes([start for start, _ in spans])
    _, last_tops, rights, last_bottoms = characters.boxes([end - 1 for _, end in spans])
    odd = iter([*sorted(_odd_places(characters)), len(text)])
    next_odd = next(odd)
    # Where spaces are drawn, a gap wider than usual may be a hole that is filled later.
    # A justified line's are wide too, but all alike.
    gaps = list(map(sub, lefts[1::5], rights[::5])) or [0]
    usual, widest = 1.2 * median(gaps), 0.34 if characters.draws_spaces else 0.6
    underscores = {round(a) + i for _, a, b in characters.rules if b - a < 8 for i in (-1, 0)}
    held: Word | None = None
    held_end, held_right, last_gap = 0, 0.0, 0.0
    for (start, end), left, right, top, bottom, last_y in zip(
        spans, lefts, rights, tops, bottoms, map(add, last_tops, last_bottoms), strict=True
    ):
        y, size = (top + bottom) / 2, (top - bottom) / 1.15 or 1
        rise, gap = abs(last_y / 2 - y), left - held_right
        is_plain = next_odd >= end and rise < 0.15 * size and left < right
        runs_on = (
            is_plain
            and held
            and 0.1 * size < gap < 0.7 * size
            and (gap < usual or gap < widest * size or abs(gap - last_gap) < 0.03 * size)
            and abs(y - held.y) < 0.15 * size
            and text[held_end:start] == " "
            and text[start] < "\u3000" > text[start - 2]
            and not (gap > 0.34 * size and characters.has_wall(held_right, left, y))
            and not (underscores and round(held_right) in underscores)
        )
        if not runs_on:
            if held:
                yield Word(held.start, held_end, held.left, held_right, held.y, held.size, True)
            word = Word(start, end, left, right, y, size, is_plain)
            held = word if is_plain else None
            while next_odd < end:
                next_odd = next(odd)
            if right < left or (rise > 3 and _starts_apart(characters, word, rise)):
                # PDFium runs lone characters together, such as a drop capital and its word.
                for at, a, high, b, low in zip(count(start), *characters.boxes(range(start, end))):
                    yield Word(at, at + 1, a, b, (high + low) / 2, (high - low) / 1.15 or 1, False)
                held = None
            elif not is_plain:
                yield word
        held_end, held_right, last_gap = end, right, gap
    if held:
        yield held._replace(end=held_end, right=held_right)


def _starts_apart(characters: Characters, word: Word, rise: float) -> bool:
    """Whether it starts far from the height of its end, or with an initial that stands on its baseline."""
    first, last = word.start, word.end - 1
    size = characters.size(last)
    is_level = abs(characters.baseline(first) - characters.baseline(last)) < 0.1 * size
    return rise > max(4, 0.6 * size) or (is_level and characters.size(first) > INITIAL_SIZE * size)


def _odd_places(characters: Characters) -> Iterator[int]:
    """Where a word needs a closer look: at a figure or an accent, or after a gap without a space."""
    text = characters.text
    yield from map(re.Match.start, INTRICATE.finditer(text))
    if characters.keeps_spaces:
        spaces = list(map(re.Match.start, re.finditer(" ", text)))
        yield from compress(spaces, characters.ask("IsGenerated", spaces))
    elif characters.draws_spaces:
        yield from map(re.Match.start, re.finditer(r" (?<=\b\w )(?=\w\b|[.,;:!?)])", text))
    if characters.is_converted:
        lefts, _, rights, _ = characters.boxes(range(len(text)))
        gaps = compress(count(1), map(gt, map(sub, lefts[1:], rights), repeat(1.2)))
        yield from (at for at in gaps if not (text[at - 1].isspace() or text[at].isspace()))
