"""What opens a text in larger type: a drop capital, which may be drawn long before or after, or a figure."""

import re
from itertools import pairwise

from .lines import Levels, Line
from .vocabulary import Vocabulary

INITIAL = re.compile(r"[\"'“‘„«»¿¡(]{0,2} ?[^\W\d_]['’]?")
INITIAL_SIZE = 1.8
"""How many times as large as its text an initial is, at the least."""

_WORD = re.compile(r"\w+")
_FIGURE = re.compile(r"[-+−~<>]?[$€£]?\d[\d.,]* ?(%|[kKmMB]|bn|[x×+]|in \d+)?")
# Model-written: letters that are also words.
_LONE_WORDS = set("AÀEÉIOYАВИКОСУЯ")


def are_unlike(size: float, other: float) -> bool:
    return size > INITIAL_SIZE * other or other > INITIAL_SIZE * size


def with_initials(lines: list[Line]) -> list[Line]:
    """With each initial at the start of the highest line that it stands beside."""
    initials = [index for index, line in enumerate(lines) if INITIAL.fullmatch(line.text)]
    if not initials:
        return lines
    levels, found, used = Levels(lines), list(lines), set()
    words = Vocabulary(" ".join(line.text for line in lines))
    for index in initials:
        initial = lines[index]
        band = levels.between(initial.baseline - 0.8 * initial.size, initial.baseline + 0.8 * initial.size)
        if beside := [at for at in band if _is_beside(initial, lines[at])]:
            first, *others = (lines[at] for at in beside)
            margin = max(others[0].left, initial.right) if others else initial.right
            is_spaced = first.left - margin > 0.2 * first.size and initial.text[-1] in _LONE_WORDS
            space = " " * (is_spaced or _is_word(initial.text[-1], first.text, words))
            found[beside[0]] = first._replace(text=initial.text + space + first.text)
            # The lines that make room for it are neither short nor indented.
            for at in beside:
                found[at] = found[at]._replace(left=initial.left)
            used.add(index)
    return [line for index, line in enumerate(found) if index not in used]


def with_large_figures(lines: list[Line]) -> list[Line]:
    """With "7%" at the start of the "of orders were returned" that stands under it."""
    found = lines[:1]
    for above, line in pairwise(lines):
        if (
            above.size > 1.3 * line.size
            and line.text[0].islower()
            and 0 < above.baseline - line.baseline < above.size + 1.5 * line.size
            and above.overlaps(line)
            and _FIGURE.fullmatch(above.text)
        ):
            found[-1] = line._replace(text=f"{above.text} {line.text}")
        else:
            found.append(line)
    return found


def _is_beside(initial: Line, line: Line) -> bool:
    is_near = -0.3 * initial.size < line.left - initial.right < 1.5 * line.size
    return is_near and initial.size > INITIAL_SIZE * line.size and line.width > 4 * line.size


def _is_word(letter: str, rest: str, words: Vocabulary) -> bool:
    """A browser draws no space after an initial, so only the words tell "A flood" from "About"."""
    tail = match[0] if (match := _WORD.match(rest)) else ""
    # A label, such as an interview's Q.
    if rest[:1].isupper() and rest[1:2].islower():
        return True
    if letter not in _LONE_WORDS or not tail or letter + tail in words:
        return False
    return tail[0].isdigit() or words.is_listed(tail)
