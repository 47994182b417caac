"""Drop capitals, which may be drawn long before or after the words that they open."""

import re

from .lines import Levels, Line

INITIAL = re.compile(r"[\"'“‘„«»¿¡(]{0,2} ?[^\W\d_]['’]?")
INITIAL_SIZE = 1.8
"""How many times as large as its text an initial is, at the least."""

_WORD = re.compile(r"\w+")
# Model-written: letters that are also words, and how English goes on after the words "A" and "I".
_LONE_WORDS = set("AÀEÉIOYАВИКОСУЯ")
_ENGLISH_PHRASE = re.compile(
    r"A (?!(bout|bove|cross|gain|gainst|head|lone|long|meric\w+|mid|mong|ny\w*|nother|part|round|sia\w*)\b)"
    r"(\d|([b-df-hj-np-tvwy]|[bcfgps]l|[bcdfgptw]r|[cpstw]h|s[ckmnptw]r?|sch|thr|tw)[aeiouy]\w)"
    r"|I (am|was|ha(ve|d)|do|did|can|[cw]ould|will|never|once|first|think|kn[eo]w|remember|saw|went|met)\b"
)


def are_unlike(size: float, other: float) -> bool:
    return size > INITIAL_SIZE * other or other > INITIAL_SIZE * size


def with_initials(lines: list[Line]) -> list[Line]:
    """With each initial at the start of the highest line that it stands beside."""
    initials = [index for index, line in enumerate(lines) if INITIAL.fullmatch(line.text)]
    if not initials:
        return lines
    levels, found, used = Levels(lines), list(lines), set()
    words = set(_WORD.findall(" ".join(line.text for line in lines).casefold()))
    for index in initials:
        initial = lines[index]
        band = levels.between(initial.baseline - 0.8 * initial.size, initial.baseline + 0.8 * initial.size)
        if beside := [at for at in band if _is_beside(initial, lines[at])]:
            first, *others = (lines[at] for at in beside)
            margin = others[0].left if others else initial.right
            is_spaced = first.left - margin > 0.2 * first.size and initial.text[-1] in _LONE_WORDS
            space = " " * (is_spaced or _is_word(initial.text[-1], first.text, words))
            found[beside[0]] = first._replace(text=initial.text + space + first.text)
            # The lines that make room for it are neither short nor indented.
            for at in beside:
                found[at] = found[at]._replace(left=initial.left)
            used.add(index)
    return [line for index, line in enumerate(found) if index not in used]


def _is_beside(initial: Line, line: Line) -> bool:
    is_near = -0.3 * initial.size < line.left - initial.right < 1.5 * line.size
    return is_near and initial.size > INITIAL_SIZE * line.size and line.width > 4 * line.size


def _is_word(letter: str, rest: str, words: set[str]) -> bool:
    """A browser draws no space after an initial, so only the page's words tell "A long" from "Along"."""
    tail = match[0].casefold() if (match := _WORD.match(rest)) else ""
    # A label, such as an interview's Q.
    if rest[:1].isupper() and rest[1:2].islower():
        return True
    if letter not in _LONE_WORDS or letter.casefold() + tail in words:
        return False
    return "the" in words and _ENGLISH_PHRASE.match(f"{letter} {rest}") is not None
