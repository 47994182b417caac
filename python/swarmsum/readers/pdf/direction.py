"""Right-to-left lines in reading order.

A PDF records where each letter is drawn, and every producer draws Arabic in an order of its own. So the
order is rebuilt from the positions alone.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby, pairwise

from .glyphs import KASHIDA, Glyph

_LETTERS = "\u05d0-\u05f2\u0621-\u064a\u066e-\u06d3\u06fa-\u08c9\ufb1d-\ufdfb\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_LEFT_TO_RIGHT = re.compile(rf"[^\W\d_{_LETTERS}]")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")

# Over one letter per glyph: R and L for the two directions, and 0 for a digit.
_LEFT_TO_RIGHT_RUN = re.compile(r"(0+([.,:/]0+)*)?L([^R]*L)?0*([ .,-]?0+)*|0+([.,:/،٫٬]0+)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"R([^L]*R)?")

# Nothing joins on to the left of these, so they can end a ligature but never start one.
_NON_JOINING = "اأإآدذرزوؤة"
_BRACKETS = {"(": ")", "[": "]", "{": "}", "«": "»"}
# As a share of the font size. The narrowest spaces are about a fifth of it.
_WORD_GAP = 0.15
# A letter with a mark may be reported as no wider than the mark.
_MARKED_GAP = 0.22


def is_right_to_left(text: str) -> bool:
    """By most of its letters, and not its first: an Arabic sentence may open with a Latin name."""
    count = len(RIGHT_TO_LEFT.findall(text))
    return count > 0 and count > len(_LEFT_TO_RIGHT.findall(text))


def logical_text(characters: list[Glyph], right_to_left: bool) -> str:
    """The text of one line, on a page whose main direction is given."""
    pieces = _left_to_right(characters)
    directions = _directions(pieces)
    if right_to_left and ("R" in directions or "L" not in directions):
        pieces = _mirrored(pieces)
    else:
        for run in _RIGHT_TO_LEFT_RUN.finditer(directions):
            pieces[run.start() : run.end()] = _mirrored(pieces[run.start() : run.end()])
    text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), "".join(pieces))
    return _face_brackets(re.sub(rf"{KASHIDA}+(?=\w)", "", text)) if "R" in directions else text


def _left_to_right(characters: list[Glyph]) -> list[str]:
    """The text of each glyph as it is seen, with a space wherever there is room for one."""
    marks = [each for each in characters if unicodedata.combining(each.text)]
    spaces = sorted(
        (each.x, each.middle) for each in characters if each.text.isspace() and each.right > each.left
    )
    letters = sorted((each for each in characters if each.is_letter), key=lambda each: round(each.x, 2))
    glyphs = [_ligature(list(group)) for _, group in groupby(letters, lambda each: round(each.x, 2))]
    bases = [index for index, glyph in enumerate(glyphs) if glyph.text[0].isalpha()] or [0]
    origins = {glyphs[index].x: index for index in bases}
    for mark in marks:
        # Browsers draw a letter and its marks from one point.
        if (index := origins.get(mark.x)) is None:
            index = min(bases, key=lambda i: abs(glyphs[i].middle - mark.middle))
        if mark.text not in glyphs[index].text:
            glyphs[index] = glyphs[index]._replace(text=glyphs[index].text + mark.text)
    pieces = [glyphs[0].text]
    for left, right in pairwise(glyphs):
        while spaces and spaces[0][0] <= left.x + 0.01:
            del spaces[0]
        has_space = bool(spaces) and spaces[0][1] < right.x
        is_marked = unicodedata.combining(left.text[-1]) or unicodedata.combining(right.text[-1])
        if has_space or right.x - left.right > (_MARKED_GAP if is_marked else _WORD_GAP) * right.size:
            pieces.append(" ")
        pieces.append(right.text)
    return pieces


def _ligature(letters: list[Glyph]) -> Glyph:
    """One glyph for the letters that are drawn from one point."""
    if len(letters) == 1:
        return letters[0]
    text = "".join(letter.text for letter in letters)
    if RIGHT_TO_LEFT.match(text):
        if text in ("الله", "لله", "هللا", "هلل"):
            text = text[::-1] if text.startswith("ه") else text
        elif text[0] in _NON_JOINING or text[-1] in _NON_JOINING:
            text = text[::-1] if text[0] in _NON_JOINING else text
        elif len({letter.middle for letter in letters}) > 1:
            text = "".join(
                letter.text for letter in sorted(letters, key=lambda each: each.middle, reverse=True)
            )
        else:
            # PDFium reverses a whole word, and with it the letters of each ligature.
            text = text[::-1]
    left, right = min(letter.left for letter in letters), max(letter.right for letter in letters)
    return letters[0]._replace(text=text, left=left, right=right)


def _directions(pieces: list[str]) -> str:
    return "".join([_direction(piece[0]) for piece in pieces])


@lru_cache(maxsize=4096)
def _direction(char: str) -> str:
    return "R" if RIGHT_TO_LEFT.match(char) else "0" if char.isdigit() else "L" if char.isalpha() else char


def _mirrored(pieces: list[str]) -> list[str]:
    """From right to left, but for numbers and Latin phrases."""
    pieces = pieces.copy()
    for run in _LEFT_TO_RIGHT_RUN.finditer(_directions(pieces)):
        pieces[run.start() : run.end()] = pieces[run.start() : run.end()][::-1]
    return pieces[::-1]


def _face_brackets(text: str) -> str:
    """Some producers store a bracket as it is drawn, mirrored. One that opens comes right before a word."""
    for opening, closing in _BRACKETS.items():
        either = f"[{re.escape(opening + closing)}]"
        text = re.sub(rf"(?<=\S){either}(?!\w)", closing, text)
        text = re.sub(rf"{either}(?=\w)", opening, text)
    return text
