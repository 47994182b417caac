"""Footnotes and endnotes, and their marks in the text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, pairwise

from ..blocks import GAP
from .lines import FINISHED
from .tables import Placed

_RAISED = "[⁰¹²³⁴-⁹]"
_MARK = re.compile(rf"\d+|{_RAISED}+|[*∗†‡]")
# Not an isotope, such as ¹⁴C.
_RAISED_MARK = re.compile(rf"{_RAISED}+( |[A-Z][a-z]{{2}})")
_HEADING = re.compile("(?i)(end|foot)?notes|references")
_ANY_RAISED = re.compile("[⁰¹²³⁴-⁹^]")
# Nothing is a power of a year, a percentage or an Arabic stop, and nothing is raised to ii.
_SURE_MARK = re.compile(
    r"(?:(?<=\b19\d\d|\b20[0-3]\d)|(?<=[%،؟])|(?<=[ء-ْ][.»]))"
    rf"(?:{_RAISED}++|\^[ivx]\b|\^\([\d, –-]+\))(?! ?[=+×−])|(?:(?<=\w\w)|(?<=\d))\^[ivx]{{2,}}\b"
)
# A unit, a variable, a function, 2, 10 or a term of a sum has an exponent instead.
_DOUBTFUL_MARK = re.compile(
    r"(?:(?P<word>(?<=[^\W\d_⁰¹²³⁴-⁹]{3}))(?<!\b(?:sin|cos|tan|sec))|(?<=\d)(?<!\b10)(?<!\b2))"
    rf"(?:{_RAISED}++|\^[ivx]\b)(?! ?[=+×−])"
)


def with_notes(pages: Iterable[list[Placed]], dropped: list[set[str]], size: float) -> list[Placed]:
    """All the lines, with footnotes as notes and without marks. Each page has `dropped` some already."""
    lines: list[Placed] = []
    runs_on, marked = False, {"0"}
    for page, gone in zip(pages, dropped, strict=True):
        cuts = [
            i for i, (a, b) in enumerate(pairwise(page), 1) if b.line.baseline > a.line.baseline + 3 * size
        ]
        for start, end in pairwise([0, *cuts, len(page)]):
            first = min(_starts(page, start, end, size, runs_on), default=end)
            page[first:end] = notes = [each._replace(kind="note") for each in page[first:end]]
            last = notes[-1].line.text if notes else ""
            runs_on = last.count(" ") > 4 and not FINISHED.search(last)
        marked |= gone | _drop_marks(page, _numbers(e for e in page if e.kind == "note") - gone)
        lines += page
    _drop_marks(lines, _endnotes(lines, marked) - marked)
    return lines


def _endnotes(lines: list[Placed], marked: set[str]) -> set[str]:
    """The numbers in a list of notes that the marks bear out, and those that the marks skip."""
    listed = _numbers(dropwhile(lambda each: not _HEADING.fullmatch(each.line.text), lines))
    listed |= _numbers(each for each in lines if _RAISED_MARK.match(each.line.text))
    skipped = {str(n) for n in range(1, 2 * len(marked)) if {str(n - 1), str(n + 1)} <= marked}
    roman = {"i", "v", "x"} if "ii" in marked else set()
    return skipped | roman | (listed if 3 * len(listed & marked) >= len(listed) else set())


def _numbers(notes: Iterable[Placed]) -> set[str]:
    return {_plain(mark[0]) for each in notes if (mark := _MARK.match(each.line.text))}


def _drop_marks(lines: list[Placed], unmarked: set[str]) -> set[str]:
    """Return those that it drops. Where several numbers have a note's mark, a gap stands for each."""
    places = [i for i, each in enumerate(lines) if _ANY_RAISED.search(each.line.text) and each.kind != "code"]
    text = "\n".join(lines[index].line.text for index in places)
    sure = set(re.findall(r"\w+", _plain(" ".join(_SURE_MARK.findall(text)))))
    doubtful = [m for m in _DOUBTFUL_MARK.finditer(text) if _plain(m[0]) in unmarked]
    counts = Counter(_plain(match[0]) for match in doubtful)
    placed = sure | {_plain(match[0]) for match in doubtful if match["word"] is not None}

    def instead(match: re.Match[str]) -> str:
        mark, is_on_word = _plain(match[0]), match["word"] is not None
        if mark not in unmarked or mark in (sure if is_on_word else placed):
            return match[0]
        return "" if is_on_word or counts[mark] == 1 else GAP

    for index in places:
        line = lines[index].line
        line, *parts = (
            each._replace(text=_DOUBTFUL_MARK.sub(instead, _SURE_MARK.sub("", each.text)))
            for each in (line, *line.parts)
        )
        lines[index] = lines[index]._replace(line=line._replace(parts=tuple(parts)))
    return sure | counts.keys()


def _starts(page: list[Placed], start: int, end: int, size: float, runs_on: bool) -> Iterator[int]:
    """Where a column's notes may start: at small print down to its foot, or at a raised mark after a gap."""
    is_small = True
    for index in reversed(range(max(start, 1), end)):
        above, line = page[index - 1].line, page[index].line
        if line.size > 1.05 * size:
            return
        is_small &= line.size <= 0.93 * size
        # A hanging number stands apart from its note, as a cell does.
        is_text = page[index].kind != "row" or (len(line.cells) == 2 and FINISHED.search(line.text))
        is_first = is_small and above.size > 0.93 * size and is_text
        is_apart = above.baseline - line.baseline > 1.4 * size and end - index < 20
        if (is_first and (runs_on or _MARK.match(line.text))) or (is_apart and _RAISED_MARK.match(line.text)):
            yield index


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).lstrip("^")
