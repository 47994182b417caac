"""Raised numbers that refer to notes, as against exponents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import dropwhile

from .blocks import GAP, Piece

_RAISED = "[⁰¹²³⁴-⁹]"
ANY_RAISED = re.compile("[⁰¹²³⁴-⁹^]")
MARK = re.compile(rf"\d+|{_RAISED}+|[*∗†‡]")
RAISED_MARK = re.compile(rf"{_RAISED}+( |[A-Z][a-z]{{2}})")
"""What opens a note, unlike an isotope such as ¹⁴C."""

_HEADING = re.compile("(?i)(end|foot)?notes|references")
# Nothing is a power of a year, a percentage or a stop, and nothing is raised to ii. French has a space first.
_SURE = re.compile(
    r"(?:(?<=\b19\d\d|\b20[0-3]\d)|(?<=[%،؟])|(?<=[.»]))"
    rf"(?:{_RAISED}++|\^[ivx]\b|\^\([\d, –-]+\))(?! ?[=+×−])|(?:(?<=\w\w)|(?<=\d))\^[ivx]{{2,}}\b"
    rf"|(?<=[.!?»”]) {_RAISED}++(?![\w⁻⁺])"
)
# A unit, a variable, a function, 2, 10 or a term of a sum has an exponent instead.
_DOUBTFUL = re.compile(
    r"(?:(?P<word>(?<=[^\W\d_⁰¹²³⁴-⁹]{3}))(?<!\b(?:sin|cos|tan|sec))"
    rf"(?: (?={_RAISED}++(?!\w)))?|(?<=\d)(?<!\b10)(?<!\b2))(?:{_RAISED}++|\^[ivx]\b)(?! ?[=+×−])"
)


class Marks:
    """Those in a text that are sure, and those that may stand for the notes that are still `unmarked`."""

    def __init__(self, text: str, unmarked: Set[str]) -> None:
        doubtful = [match for match in _DOUBTFUL.finditer(text) if _plain(match[0]) in unmarked]
        self._sure = set(re.findall(r"\w+", _plain(" ".join(_SURE.findall(text)))))
        self._counts = Counter(_plain(match[0]) for match in doubtful)
        self._placed = self._sure | {_plain(match[0]) for match in doubtful if match["word"] is not None}
        self.found = self._sure | self._counts.keys()

    def removed_from(self, text: str) -> str:
        """Where several numbers have a note's mark, a gap stands for each."""
        return _DOUBTFUL.sub(self._instead, _SURE.sub("", text))

    def _instead(self, match: re.Match[str]) -> str:
        mark, is_on_word = _plain(match[0]), match["word"] is not None
        if mark not in self._counts or mark in (self._sure if is_on_word else self._placed):
            return match[0]
        return "" if is_on_word or self._counts[mark] == 1 else GAP


def without_endnote_marks(pieces: list[Piece], dropped: set[str]) -> list[Piece]:
    """For notes that were typed as ordinary text. The marks in `dropped` have been left out already."""
    if not (dropped or any(RAISED_MARK.match(each.text) for each in pieces)):
        return pieces
    places = [i for i, each in enumerate(pieces) if ANY_RAISED.search(each.text) and each.kind != "code"]
    text, found = "\n".join(pieces[index].text for index in places), list(pieces)
    marked = dropped | Marks(text, set()).found
    marks = Marks(text, unmarked_endnotes([each.text.strip() for each in pieces], marked))
    for index in places:
        found[index] = pieces[index]._replace(text=marks.removed_from(pieces[index].text))
    return found


def unmarked_endnotes(texts: Sequence[str], marked: set[str]) -> set[str]:
    """The numbers in a list of notes that the marks bear out, and those that the marks skip."""
    listed = numbers_of(dropwhile(lambda each: not _HEADING.fullmatch(each), texts))
    listed |= numbers_of(filter(RAISED_MARK.match, texts))
    known = marked | {"0"}
    skipped = {str(n) for n in range(1, 2 * len(known)) if {str(n - 1), str(n + 1)} <= known}
    roman = {"i", "v", "x"} if "ii" in marked else set()
    return (skipped | roman | (listed if 3 * len(listed & marked) >= len(listed) else set())) - marked


def numbers_of(notes: Iterable[str]) -> set[str]:
    return {_plain(mark[0]) for text in notes if (mark := MARK.match(text))}


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).lstrip(" ^")
