"""Footnotes, and their marks in the text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from .lines import FINISHED
from .tables import Placed

_RAISED = "[⁰¹²³⁴-⁹]"
_MARK = re.compile(rf"\d+|{_RAISED}+|[*∗†‡]")
# Not an isotope, such as ¹⁴C.
_RAISED_MARK = re.compile(rf"{_RAISED}+( |[A-Z][a-z]{{2}})")
# A unit, a variable, a digit or 10 has an exponent instead.
_AFTER_A_WORD = re.compile(rf"(?:(?<=[^\W\d_]{{3}})|(?<=\d\d)(?<!\b10)|(?<=%))(?<!{_RAISED}){_RAISED}+")


def with_footnotes(page: list[Placed], size: float, runs_on: bool) -> tuple[list[Placed], bool]:
    """With its footnotes as notes, and their marks gone. `runs_on` is whether the last note is unfinished."""
    cuts = [i for i, (a, b) in enumerate(pairwise(page), 1) if b.line.baseline > a.line.baseline + 3 * size]
    numbers: set[str] = set()
    for start, end in pairwise([0, *cuts, len(page)]):
        first = min(_starts(page, start, end, size, runs_on), default=end)
        page[first:end] = notes = [each._replace(kind="note") for each in page[first:end]]
        numbers.update(_plain(mark[0]) for each in notes if (mark := _MARK.match(each.line.text)))
        last = notes[-1].line.text if notes else ""
        runs_on = last.count(" ") > 4 and not FINISHED.search(last)
    for index, each in enumerate(page if numbers else []):
        if each.kind == "paragraph":
            text = _AFTER_A_WORD.sub(lambda m: "" if _plain(m[0]) in numbers else m[0], each.line.text)
            page[index] = each._replace(line=each.line._replace(text=text))
    return page, runs_on


def _starts(page: list[Placed], start: int, end: int, size: float, runs_on: bool) -> Iterator[int]:
    """Where a column's notes may start: at small print down to its foot, or at a raised mark after a gap."""
    is_small = True
    for index in reversed(range(max(start, 1), end)):
        above, line = page[index - 1].line, page[index].line
        if line.size > 1.05 * size:
            return
        is_small &= line.size <= 0.93 * size
        is_first = is_small and above.size > 0.93 * size and page[index].kind != "row"
        is_apart = above.baseline - line.baseline > 1.4 * size and end - index < 20
        if (is_first and (runs_on or _MARK.match(line.text))) or (is_apart and _RAISED_MARK.match(line.text)):
            yield index


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark)
