"""Tables whose cells wrap. Each cell's lines are stored together, and then those of the next."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .bulk import Box
from .formulas import NOT_MATHS, RELATION
from .lines import FINISHED, Line, Page, borders_at
from .lists import BULLET, MARKER

NEW_PARAGRAPH = "\f"
"""What parts the paragraphs of a cell."""

_Cell: TypeAlias = list[Line]

# In font sizes: the furthest that a cell's next paragraph, and a table's next row, are below the last.
_NEXT_PARAGRAPH, _NEXT_ROW = 3.5, 6
# It ends its cell, although "Total" may stand under it.
_AMOUNT = re.compile(r"[-−$€£]*\d[\d,. ]*[.,]\d\d( ?€)?")
_MOST_LINES, _MOST_CELLS = 40, 20


class _Row(NamedTuple):
    start: int
    end: int
    cells: list[_Cell]

    @property
    def top(self) -> float:
        return max(cell[0].baseline for cell in self.cells)

    @property
    def bottom(self) -> float:
        return min(cell[-1].baseline for cell in self.cells)


def with_whole_cells(pages: Iterable[Page]) -> Iterator[Page]:
    """With one line for each row of such a table."""
    last: _Row | None = None
    for page in pages:
        lines, carried, last = list(page.lines), last, None
        for table in reversed(_tables(page.lines)):
            # One row looks like columns of prose, unless it has borders or goes on from the page before.
            goes_on = carried and table[0].start < 3 and _are_aligned(carried, table[0])
            if (
                _has_wraps(table)
                and (len(table) > 1 or goes_on or _is_boxed(table[0], page.walls))
                and sum(map(_runs_across, table)) < len(table) / 3
            ):
                last = last or table[-1]
                for row in reversed(table):
                    lines[row.start : row.end] = [_as_line(row)]
        yield page._replace(lines=lines)


def _rows(lines: list[Line]) -> Iterator[_Row]:
    drops = sorted(a.baseline - b.baseline for a, b in pairwise(lines) if _is_under(a, b))
    spacing = 1.08 * drops[len(drops) // 4] if drops else 0
    end = 0
    for second, (before, line) in enumerate(pairwise(lines), 1):
        if second <= end or line.left < before.right:
            continue
        cells = [_first_cell(lines[max(end, second - _MOST_LINES) : second], line, spacing)]
        row = _Row(second - len(cells[0]), second, cells)
        while len(cells) < _MOST_CELLS and (cell := _next_cell(row, lines[row.end : row.end + _MOST_LINES])):
            cells.append(cell)
            row = row._replace(end=row.end + len(cell))
        if len(cells) > 1 and not _is_text(cells, lines[row.end : row.end + 1], spacing):
            yield row
            end = row.end


def _first_cell(lines: list[Line], beside: Line, spacing: float) -> _Cell:
    """The last of `lines`, without the text that is above the table."""
    cell = lines[-1:]
    for above in reversed(lines[:-1]):
        is_level = above.baseline < beside.baseline + 0.2 * beside.size
        is_close = above.baseline - cell[0].baseline < spacing
        if not (above.right < beside.left and _is_under(above, cell[0]) and (is_level or is_close)):
            break
        cell.insert(0, above)
    return cell


def _next_cell(row: _Row, lines: list[Line]) -> _Cell:
    """The first of `lines`, if they stand on the right of the row's other cells and level with them."""
    edge = max(line.right for line in row.cells[-1])
    if not lines or lines[0].left < edge:
        return []
    cell, room = lines[:1], 0.7 * lines[0].size
    for above, line in pairwise(lines):
        if (
            line.left < edge
            or not _is_under(above, line)
            or (_AMOUNT.fullmatch(above.text) and line.text[:2].istitle())
        ):
            break
        cell.append(line)
    is_level = cell[0].baseline > row.bottom - room and cell[-1].baseline < row.top + room
    return cell if is_level and len(cell) < _MOST_LINES else []


def _is_under(above: Line, line: Line) -> bool:
    drop = (above.baseline - line.baseline) / line.size
    is_alike = abs(above.size - line.size) < 0.25 * line.size
    return 0.95 < drop < _NEXT_PARAGRAPH and is_alike and above.overlaps(line)


def _is_text(cells: list[_Cell], following: list[Line], spacing: float) -> bool:
    """Whether they are a list's item, a formula, or a line with a wide space and the next right under it."""
    first, before, last = cells[0][0], cells[-2][-1], cells[-1][-1]
    is_marker = first.text[0] == "[" or (
        len(cells) == 2 and (MARKER.fullmatch(first.text) or first.text.isdecimal())
    )
    return (
        (bool(is_marker) and abs(first.baseline - cells[1][0].baseline) < 0.45 * cells[1][0].size)
        or any(
            sum(bool(RELATION.search(e.text) and not NOT_MATHS.search(e.text)) for e in cell) > 1
            for cell in cells
        )
        or any(
            0 < before.baseline - e.baseline < spacing and e.overlaps(before) and e.overlaps(last)
            for e in following
        )
    )


def _tables(lines: list[Line]) -> list[list[_Row]]:
    tables: list[list[_Row]] = []
    for row in _rows(lines):
        if tables and _follows(tables[-1][-1], row, lines):
            tables[-1].append(row)
        else:
            tables.append([row])
    return tables


def _follows(above: _Row, row: _Row, lines: list[Line]) -> bool:
    size = row.cells[0][0].size
    # A row with a lone cell may lie between them, but not a heading.
    is_near = row.start - above.end < 2 and 0 < above.bottom - row.top < _NEXT_ROW * size
    return is_near and lines[above.end].size < 1.25 * size and _are_aligned(above, row)


def _are_aligned(one: _Row, other: _Row) -> bool:
    """Whether their cells keep to the same columns, but for one that spans several."""
    uppers, lowers = (list(map(_extent, row.cells)) for row in (one, other))
    return sum(a.overlaps(b) for a in uppers for b in lowers) <= max(len(uppers), len(lowers))


def _has_wraps(table: list[_Row]) -> bool:
    """Whether a cell starts above the end of the last, or its lines are closer than any two rows are."""
    gap = min((above.bottom - row.top for above, row in pairwise(table)), default=0)
    return any(
        after[0].baseline > cell[-1].baseline + 0.3 * cell[-1].size
        or any(drop < 0.9 * gap for drop in _drops(after))
        for row in table
        for cell, after in pairwise(row.cells)
        if _is_wrapped(cell) or _is_wrapped(after)
    )


def _is_wrapped(cell: _Cell) -> bool:
    return len(cell) > 1 and NOT_MATHS.search(cell[0].text) is not None


def _is_boxed(row: _Row, walls: Sequence[Box]) -> bool:
    """Whether each cell has a border on both sides."""
    borders = borders_at(row.top, walls)
    places = [0, *(bisect(borders, cell[0].left) for cell in row.cells), len(borders)]
    return all(before < after for before, after in pairwise(places))


def _runs_across(row: _Row) -> bool:
    """Whether it is columns of one width, with a sentence that starts in one and ends in another."""
    return FINISHED.search(row.cells[-1][-1].text) is not None and any(
        len(cell) > 1
        and abs(one.width - other.width) < 0.15 * one.width
        and cell[-1].width > 0.7 * one.width
        and not FINISHED.search(one.text)
        for cell, (one, other) in zip(row.cells, pairwise(map(_extent, row.cells)), strict=False)
    )


def _drops(cell: _Cell) -> list[float]:
    return [above.baseline - line.baseline for above, line in pairwise(cell)]


def _extent(cell: _Cell) -> Line:
    """Its last line, made as wide as all of it."""
    return cell[-1]._replace(left=min(line.left for line in cell), right=max(line.right for line in cell))


def _text(cell: _Cell) -> str:
    text, drops = cell[0].text, _drops(cell)
    for (above, line), drop in zip(pairwise(cell), drops, strict=True):
        is_apart = drop > 1.25 * min(drops) or (above.font == "bold") != (line.font == "bold")
        is_new = BULLET.match(line.text) or (is_apart and not line.text[0].islower())
        text += (NEW_PARAGRAPH if is_new else "\n") + line.text
    return text


def _as_line(row: _Row) -> Line:
    cells = tuple(map(_text, row.cells))
    parts = tuple(_extent(cell)._replace(text=text) for cell, text in zip(row.cells, cells, strict=True))
    line = max(parts, key=lambda part: part.width)._replace(left=parts[0].left, right=parts[-1].right)
    return line._replace(text=" ".join(cells), baseline=row.top, cells=cells, parts=parts, is_row=True)
