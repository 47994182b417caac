"""Tables, with each cell under its own header although others are empty or wrapped."""

import re
from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...records.document import BlockKind
from .lines import FINISHED, Line

_ASIDE = re.compile(r"[•◦▪‣●■\ufffd]|(Figure|Fig\.|Table) \d|.*:$")
# In font sizes: the furthest that a table's next line is below the last, or above it after a wrapped cell.
_BELOW, _ABOVE = 3.2, 8
_MOST_WRAPS = 20


class Placed(NamedTuple):
    page: int
    line: Line
    kind: BlockKind


def with_tables(lines: list[Placed]) -> list[Placed]:
    """With each table as whole rows. The lines that are plainly rows are marked already."""
    found: list[Placed] = []
    start = 0
    while start < len(lines):
        if lines[start].kind != "row":
            found.append(lines[start])
            start += 1
            continue
        before = takewhile(lambda each: each.kind != "row", found[:-_MOST_WRAPS:-1])
        above = list(_fitting(lines[start], before, -1))[::-1]
        below = _fitting(lines[start], map(lines.__getitem__, range(start + 1, len(lines))), 1)
        table = [*above, lines[start], *below]
        rows = _rows(table)
        # A lone cell at either end is the text around the table.
        full = [row for row in rows if sum(map(bool, row.placed.line.cells)) > 1] or rows
        first, last = min(full[0].first, len(above)), max(full[-1].last, len(above))
        del found[len(found) - len(above) + first :]
        found += (row.placed for row in _rows(table[first : last + 1]))
        start += last + 1 - len(above)
    return found


def _fitting(seed: Placed, others: Iterator[Placed], step: int) -> Iterator[Placed]:
    """The lines next to a row that keep to the table's columns. `step` is -1 going up."""
    last, widest = seed, seed.line
    for each in others:
        line = each.line
        drop = step * (last.line.baseline - line.baseline) / line.size
        if each.kind == last.kind == "row":
            # Another table's header.
            if line.font == "bold" != last.line.font and not 0 < drop < _BELOW:
                return
        elif (
            each.kind not in ("paragraph", "row")
            or not (-_ABOVE < drop < _BELOW + len(line.parts) / 2 and each.page == last.page)
            or abs(line.size - widest.size) > 0.1 * line.size
            or _ASIDE.match(line.text)
            or (not line.parts and (line.left > widest.right or line.font == "bold" != last.line.font))
            or any(sum(a.overlaps(b) for b in widest.parts) > 1 for a in line.parts or [line])
            or any(sum(a.overlaps(b) for a in line.parts) > 2 for b in widest.parts)
        ):
            return
        yield each
        last, widest = each, max(widest, line, key=lambda row: len(row.parts))


def _is_rest(cells: list[str], places: list[int], parts: Sequence[Line]) -> bool:
    """Whether they go on with a row that a page's end has cut, and have no first cell of their own."""
    runs_on = [
        part.text[0].islower()
        and cells[at][:1].isalnum()
        and not (cells[at][0].islower() or FINISHED.search(cells[at]))
        for at, part in zip(places, parts, strict=True)
    ]
    return runs_on[0] or (places[0] > 0 and any(runs_on))


class _Row(NamedTuple):
    placed: Placed
    first: int
    last: int


def _rows(table: list[Placed]) -> list[_Row]:
    """Each with the first and last of the lines that it was made of."""
    columns: list[Line] = []
    # The fullest rows show the columns best. A cell that spans several belongs to the first.
    for _, line, _ in sorted(table, key=lambda each: -len(each.line.parts)):
        for part in line.parts or [line]:
            under = [index for index, column in enumerate(columns) if part.overlaps(column)]
            if not under:
                insort(columns, part, key=lambda each: each.left)
            elif len(under) == 1:
                own = columns[under[0]]
                columns[under[0]] = own._replace(
                    left=min(own.left, part.left), right=max(own.right, part.right)
                )
    rows: list[tuple[list[int], list[str]]] = []
    at, lowest = 0, 0.0
    for index, (page, line, _) in enumerate(table):
        earlier, parts = table[index - 1], line.parts or (line,)
        # A wrapped cell's lines are stored together, and then the next cell's.
        is_next = bool(rows) and page == earlier.page
        is_wrap = (
            is_next
            and parts[0].overlaps((earlier.line.parts or (earlier.line,))[-1])
            and 0 < earlier.line.baseline - line.baseline < 1.5 * line.size
            and not (line.text[0].isupper() or line.text[0].isdigit())
        )
        places = [next((i for i, each in enumerate(columns) if part.overlaps(each)), 0) for part in parts]
        if is_wrap:
            places[0] = at
        elif line.is_row and rows and page > earlier.page and _is_rest(rows[-1][1], places, parts):
            lowest = line.baseline
        elif not (is_next and places[0] >= at and line.baseline > lowest - 0.6 * line.size):
            rows.append(([], [""] * len(columns)))
            lowest = line.baseline
        own_lines, cells = rows[-1]
        own_lines.append(index)
        for at, part in zip(places, parts, strict=True):
            cells[at] = f"{cells[at]}\n{part.text}".lstrip()
        lowest = min(lowest, line.baseline)
    # A header may be set to one side of its column, and the cells to the other.
    head = rows[0][1]
    for at in range(len(columns) - 1, 0, -1):
        if (head[at - 1] or head[at]) and not any(cells[at - 1] and cells[at] for _, cells in rows):
            for _, cells in rows:
                cells[at - 1 : at + 1] = [cells[at - 1] + cells[at]]
    return [
        _Row(
            Placed(table[own[0]].page, table[own[0]].line._replace(cells=tuple(cells)), "row"),
            own[0],
            own[-1],
        )
        for own, cells in rows
    ]
