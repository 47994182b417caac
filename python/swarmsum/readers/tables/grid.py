"""From rows of cells to records: where a table starts, and which of its rows are data."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple, TypeAlias

from ...errors import InputError
from ..source import Options
from .columns import is_known_name, is_wanted, listed, word_count
from .headers import WEAK, are_names, evidence, is_header, names_the_text

Grid: TypeAlias = list[tuple[int, list[str]]]
"""The rows that are not empty, under the numbers that a spreadsheet would show."""

ROWS_SAMPLED = 200
TITLE_ROWS_AT_MOST = 30
_DELIMITER = re.compile(r"[,;\t|]")
_ANSWER_KINDS = {"Open-Ended Response", "Response"}


class Layout(NamedTuple):
    """One way to read a grid. The fields are in order of trust, so the best layout is the greatest."""

    names_the_text: bool
    has_header: bool
    regularity: float
    width: int
    first_row: int


def layout_of(rows: Grid, options: Options) -> Layout | None:
    """Where a table of several columns starts, and how likely it is that there is one."""
    divided = [(number, cells) for number, cells in rows if len(cells) > 1]
    if not divided:
        return None
    extents = Counter(_extent(cells) for _, cells in divided)
    usual = max(extents, key=lambda extent: (extents[extent], extent))
    # A title, a comment or a `key: value` line above the table does not fill its width.
    top = [
        (number, cells)
        for number, cells in divided[:TITLE_ROWS_AT_MOST]
        if _extent(cells) >= min(usual, 2) and not (cells[0].startswith("# ") or cells[0].endswith(":"))
    ]
    full = [row for row in top if _extent(row[1]) >= usual]
    # A header may be narrower than the data. Only notes that a gap sets apart may be as wide above it.
    numbers = {number for number, _ in rows}
    headers = [row for row in top if not full or row[0] <= full[0][0]]
    headers += [row for row in full[1:4] if row[0] - 1 not in numbers and are_names(full[0][1])]
    named = [row for row in headers if _names_the_text(row, rows, options)]
    first_row, first = (named or full or divided)[0]
    if options.header is False:
        first_row, first = divided[0]
    below = [cells for number, cells in rows if number > first_row]
    regularity = (1 + sum(len(cells) == len(first) for cells in below)) / (1 + len(below))
    if not named and len(below) + 1 <= len(rows) / 2 and len(below) < 2:
        # The delimiter is only in the last lines, which are not a table under a long title.
        return None
    has_header = bool(named) or (regularity > 0.5 and is_header(first, below, options))
    if not has_header and not any(row[0] < first_row and row[0] + 1 not in numbers for row in rows):
        # With no header and no gap to end a title, every row is data.
        first_row = next(
            n for n, cells in rows if n >= first_row or _extent(cells) > 1 or not are_names(cells)
        )
    return Layout(bool(named), has_header, regularity, len(first), first_row)


def one_column(rows: Grid, options: Options) -> Layout:
    """The rows as one column, under a name if there is one at the top, or below a title or comments."""
    rest = list(dropwhile(lambda row: row[1][0].startswith("# "), rows))
    if rest and options.header is not False and is_header(rest[0][1], [], options):
        rows = rest
    numbers = {number for number, _ in rows}
    names = []
    for index, (number, cells) in enumerate(rows[:TITLE_ROWS_AT_MOST]):
        if not are_names(cells) or number - 1 in numbers:
            break
        below = [each for _, each in rows[index + 1 :]]
        if options.header or (not _DELIMITER.search(cells[0]) and is_header(cells, below, options)):
            names.append((number, cells))
    # A name that an empty row follows is a title, unless every row is spaced so.
    names = [row for row in names if row[0] + 1 in numbers] or names
    named = [row for row in names if _names_the_text(row, rows, options)]
    # Any file is regular as one column, so this reading wins only where no other is convincing.
    return Layout(bool(named), bool(names) or bool(options.header), 0.7, 1, (named or names or rows)[0][0])


def records(grid: Grid, layout: Layout, name: str, options: Options) -> dict[str, dict[str, str]]:
    rows = {number: cells for number, cells in grid if number >= layout.first_row}
    header = rows.pop(layout.first_row, []) if layout.has_header else []
    # Survey tools put each question and its id, or the kind of its answer, under the header.
    for number in (layout.first_row + 1, layout.first_row + 2):
        cells = rows.get(number, [""])
        if cells[0].startswith('{"ImportId"') or (not cells[0] and not _ANSWER_KINDS.isdisjoint(cells)):
            rows = {n: cells for n, cells in rows.items() if n > number}
    below = list(islice(rows.values(), ROWS_SAMPLED))
    if header and options.header is None and evidence(header, below, options.column) == WEAK:
        warnings.warn(
            f"row {layout.first_row} of {name} ({listed(header)}) was taken for a header, but could be data: "
            "give --header or --no-header (header= in Python)",
            stacklevel=1,
        )
    found: dict[str, dict[str, str]] = {}
    for names, table in _tables(header, layout.width, rows, options):
        _check_widths(table, len(names), name)
        found |= {str(n): dict(zip(names, cells, strict=False)) for n, cells in table.items()}
    return found


def _tables(
    header: list[str], width: int, rows: dict[int, list[str]], options: Options
) -> Iterator[tuple[list[str], dict[int, list[str]]]]:
    """Each one's names and rows. Exports are joined end to end, and a sheet may hold a second table."""
    text_names = {cell for cell in header if is_wanted(cell, options.column)}
    table: dict[int, list[str]] = {}
    for number, cells in rows.items():
        if cells == header:
            continue
        if text_names.isdisjoint(cells) or not (are_names(cells) and any(map(is_known_name, cells))):
            table[number] = cells
        else:
            yield _column_names(header, width), table
            header, table = cells, {}
    yield _column_names(header, width), table


def _check_widths(rows: dict[int, list[str]], width: int, name: str) -> None:
    """A row with a cell too many, or one whose text has slipped into another column, is refused."""
    uneven = {number: cells for number, cells in rows.items() if len(cells) != width}
    if not uneven:
        return
    full = {number: cells for number, cells in rows.items() if number not in uneven}
    longest = [max((len(cells[i]) for cells in full.values()), default=10**9) for i in range(width)]
    last = max(full, default=0)
    for number, cells in uneven.items():
        has_slipped = any(
            len(cell) > 2 * most and word_count(cell) > 3 for cell, most in zip(cells, longest, strict=False)
        )
        # A line by itself below the table is a footer, unless it carries on a sentence.
        is_footer = len(cells) == 1 and number > last and not cells[0][0].islower()
        if _extent(cells) > width or (len(cells) < width and has_slipped and not is_footer):
            raise InputError(
                f"row {number} of {name} has {_extent(cells)} cells, but the table has {width} columns: "
                "give it every cell, with quotes around any that holds the delimiter or a line break"
            )


def _names_the_text(row: tuple[int, list[str]], rows: Grid, options: Options) -> bool:
    below = [cells for number, cells in rows if number > row[0]]
    return options.header is not False and names_the_text(row[1], below, options.column)


def _extent(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, 1) if cell)


def _column_names(header: list[str], width: int) -> list[str]:
    """Distinct names: a column without one is named by its position, and so is a repeat."""
    names: dict[str, None] = {}
    for position, name in enumerate(header or [""] * width, 1):
        while not name or name in names:
            name = f"{name} {position}".strip()
        names[name] = None
    return list(names)
