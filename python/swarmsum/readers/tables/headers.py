"""Whether a row names the columns below it, or is data like them."""

import re
from statistics import median

from ..source import Options
from .columns import is_known_name, is_wanted, word_count

WEAK, STRONG = 1, 2
# Model-written: how short answers begin.
_VERDICT = re.compile(
    r"(?i)(very |not |too )?(good|great|fine|nice|ok(ay)?|excellent|perfect|awesome|amazing|fantastic|super"
    r"|loved?|yes|no|none|nothing|thanks|bad|poor|awful|terrible|useless|broken?|slow|disappoint\w+)\b|n/a$"
)
_NO_VALUE = re.compile(r"(?i)n/?a|nan|none|null|unknown|\W*")
_VARIABLE_NAME = re.compile(r"[Qq]\d+[a-z]?|[a-z]+(_[a-z]+)+")
_NUMBER_OR_DATE = re.compile(r"[\W\d]*\d[\W\dTZ]*")
_YEAR = re.compile(r"(19|20)\d\d")
_DIGITS = re.compile(r"\d+")


def is_header(row: list[str], below: list[list[str]], options: Options) -> bool:
    return evidence(row, below, options.column) >= WEAK if options.header is None else options.header


def names_the_text(row: list[str], below: list[list[str]], wanted: str | None) -> bool:
    return any(_is_text_name(cell, wanted) for cell in row) and are_names(row) and not _looks_like(row, below)


def evidence(row: list[str], below: list[list[str]], wanted: str | None) -> int:
    """A usual name, or a word above numbers, is strong. A label or a question above prose is weak."""
    if not are_names(row) or _looks_like(row, below):
        return 0
    found = 0
    for index, cell in enumerate(row):
        column = [cells[index] for cells in below if index < len(cells) and cells[index]]
        is_word = not (_DIGITS.search(cell) or _NO_VALUE.fullmatch(cell))
        if is_known_name(cell) or _is_text_name(cell, wanted) or _VARIABLE_NAME.fullmatch(cell):
            return STRONG
        if column and is_word and all(map(_NUMBER_OR_DATE.fullmatch, column)):
            return STRONG
        is_title = word_count(cell) <= 4 and cell.istitle() and not all(map(str.istitle, column[:3]))
        is_label = word_count(cell) == 1 or is_title
        # "Excellent" is a short answer, and over a lone column so may any capitalised word be.
        is_label &= not _VERDICT.match(cell) and (len(row) > 1 or not cell.istitle())
        is_question = cell.endswith(("?", "؟", "？", ":")) and all(e[-1] != cell[-1] for e in column[:2])
        if column and (is_label or is_question) and median(map(word_count, column)) >= 3:
            found += WEAK
    return found


def are_names(cells: list[str]) -> bool:
    """Whether a row could be a header: it has no row number and no sentence but a survey's questions."""
    return not cells[0].isdigit() and not any(
        len(words := cell.split()) > 30 or (len(words) >= 3 and cell.endswith((".", "!", "。")))
        for cell in cells
    )


def _is_text_name(cell: str, wanted: str | None) -> bool:
    """Unlike the answer "No comment"."""
    return is_wanted(cell, wanted) and (wanted is not None or not _VERDICT.match(cell))


def _looks_like(row: list[str], below: list[list[str]]) -> bool:
    """Whether a cell recurs in its column, or is a number or a code like the one under it."""
    others = [cells for cells in below if cells != row]
    for index, cell in enumerate(row):
        column = [cells[index] for cells in others if index < len(cells)]
        shape = _DIGITS.sub("0", cell)
        is_alike = (
            "0" in shape
            and not _YEAR.fullmatch(cell)
            and all(_DIGITS.sub("0", e) == shape for e in column[:3])
        )
        if cell and column and (is_alike or (cell in column and not is_known_name(cell))):
            return True
    return False
