"""Footnotes and endnotes, and their marks in the text."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..note_marks import ANY_RAISED, MARK, RAISED_MARK, Marks, numbers_of, unmarked_endnotes
from .lines import FINISHED
from .tables import Placed


def with_notes(pages: Iterable[list[Placed]], dropped: list[set[str]], size: float) -> list[Placed]:
    """All the lines, with footnotes as notes and without marks. Each page has `dropped` some already."""
    lines: list[Placed] = []
    runs_on, marked = False, set[str]()
    for page, gone in zip(pages, dropped, strict=True):
        cuts = [
            i for i, (a, b) in enumerate(pairwise(page), 1) if b.line.baseline > a.line.baseline + 3 * size
        ]
        for start, end in pairwise([0, *cuts, len(page)]):
            first = min(_starts(page, start, end, size, runs_on), default=end)
            page[first:end] = notes = [each._replace(kind="note") for each in page[first:end]]
            last = notes[-1].line.text if notes else ""
            runs_on = last.count(" ") > 4 and not FINISHED.search(last)
        marked |= gone | _drop_marks(page, numbers_of(e.line.text for e in page if e.kind == "note") - gone)
        lines += page
    _drop_marks(lines, unmarked_endnotes([each.line.text for each in lines], marked))
    return lines


def _drop_marks(lines: list[Placed], unmarked: set[str]) -> set[str]:
    """Return those that it drops."""
    places = [i for i, each in enumerate(lines) if ANY_RAISED.search(each.line.text) and each.kind != "code"]
    marks = Marks("\n".join(lines[index].line.text for index in places), unmarked)
    for index in places:
        line = lines[index].line
        line, *parts = (each._replace(text=marks.removed_from(each.text)) for each in (line, *line.parts))
        lines[index] = lines[index]._replace(line=line._replace(parts=tuple(parts)))
    return marks.found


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
        if (is_first and (runs_on or MARK.match(line.text))) or (is_apart and RAISED_MARK.match(line.text)):
            yield index
