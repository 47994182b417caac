"""Displayed formulas whose parts stand over one another. Read in a row, they would say something else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..blocks import GAP
from .lines import Line
from .tables import Placed

NOT_MATHS = re.compile(
    r"(?<![\w^(])([^\W\d_][a-zà-ÿά-ώ]|[A-Z])[a-zà-ÿά-ώ]{2,}\b(?!\()|[%\u0400-\u1cff\u3000-\ud7ff]"
)
"""A word other than an index or a function's name, or a table's percentage."""
RELATION = re.compile("[=≤≥≈]")
_STOP = re.compile(r"([.,])( \([\d.]+\))?$")


def with_formulas(lines: list[Placed]) -> Iterator[Placed]:
    """With a gap in place of each, as part of the sentence that leads up to it."""
    start = 0
    while start < len(lines):
        yield (lead := lines[start])
        start = end = start + 1
        while end < len(lines) and _may_be_part(lead, lines[end - 1].line, lines[end]):
            end += 1
        parts = [each.line for each in lines[start:end]]
        if _is_stacked(parts) and any(RELATION.search(part.text) for part in parts):
            stop = next((match[1] for part in reversed(parts) if (match := _STOP.search(part.text))), "")
            baseline = min(part.baseline for part in parts)
            yield lead._replace(line=lead.line._replace(text=GAP + stop, baseline=baseline, font="formula"))
        else:
            yield from lines[start:end]
        start = end


def _may_be_part(lead: Placed, last: Line, placed: Placed) -> bool:
    """Whether it is near, without words, and indented from the paragraph that it follows."""
    line, size = placed.line, lead.line.size
    return (
        line.left > lead.line.left + size
        and line.baseline < lead.line.baseline
        and abs(line.baseline - last.baseline) < 4.5 * size
        and (lead.kind, lead.page) == ("paragraph", placed.page)
        and placed.kind in ("paragraph", "row")
        and line.font != "bold"
        and not NOT_MATHS.search(line.text)
    )


def _is_stacked(parts: list[Line]) -> bool:
    """Whether they are closer than lines of text are, or go back up the page."""
    return any(above.baseline - line.baseline < 0.95 * above.size for above, line in pairwise(parts))
