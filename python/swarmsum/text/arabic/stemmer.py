"""The root of an Arabic word: the cheapest way to read it as affixes around a pattern of a known root."""

import re
from functools import cache
from sys import maxsize
from typing import TYPE_CHECKING

from ...errors import InputError
from .spelling import fold

if TYPE_CHECKING:
    from .tables import Tables

_FOLDED_LETTERS = "ءؤئابةتثجحخدذرزسشصضطظعغفقكلمنهوي"
_ARTICLE = re.compile("و?(?:ب?ال|لل)(?=[ء-ي]{4})")
_PLAUSIBLE_COST = 20


@cache
def _tables() -> "Tables":
    from .tables import Tables

    return Tables()


def arabic_root(word: str) -> str:
    """The root of one Arabic word, such as كتب for والمكتبات.

    Marks and spelling variants make no difference. A particle comes back in folded spelling, and so does a
    foreign word or anything else without a known root, less its article.
    """
    if not isinstance(word, str):
        raise InputError(f"arabic_root takes one word as a str, not {type(word).__name__}")
    if word.strip(_FOLDED_LETTERS):
        word = fold(word)
    tables = _tables()
    # Writers disagree on a hamza's seat, and it says nothing of the root.
    letters = word.replace("ئ", "ء").replace("ؤ", "ء")
    if letters in tables.particles:
        return word
    return _cheapest_root(letters, tables) or _without_article(word)


def _cheapest_root(word: str, tables: "Tables") -> str:
    """Try each head that starts the word with each tail that ends it. Empty if nothing fits between them."""
    tails = []
    ending, end = tables.tails, len(word)
    for letter in reversed(word):
        if ending.value:
            tails.append((end, ending.value))
        if letter not in ending.after:
            break
        ending, end = ending.after[letter], end - 1

    root, lowest, root_end = "", maxsize, len(word)
    bodies, shape_of = tables.bodies, tables.shapes
    head, start = tables.heads, 0
    for letter in word:
        if head.value:
            conjunction_cost, shapes = head.value
            for end, tail in tails:
                for reading in bodies.get(word[start:end], ()):
                    if shape_of[reading] not in shapes:
                        continue
                    for family, head_cost in shapes[shape_of[reading]]:
                        if family in tail:
                            cost = conjunction_cost + head_cost + tables.costs[reading] + tail[family]
                            if cost < lowest:
                                root, lowest, root_end = tables.roots[reading], cost, end
        if letter not in head.after:
            break
        head, start = head.after[letter], start + 1
    if lowest > _PLAUSIBLE_COST and lowest > _PLAUSIBLE_COST + _evidence(root, len(word) - root_end):
        return ""
    return root


def _evidence(root: str, tail_length: int) -> int:
    """The extra cost a reading may have and still be believed.

    Most foreign names fit some weak root at a high cost. Few fit a strong one, or end in a long tail.
    """
    is_strong = len(set(root) - {"أ", "و", "ي"}) >= 3
    return 10 * is_strong + 4 * max(tail_length - 1, 0)


def _without_article(word: str) -> str:
    article = _ARTICLE.match(word)
    return word[article.end() :] if article else word
