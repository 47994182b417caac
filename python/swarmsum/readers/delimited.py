"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice, takewhile
from typing import NamedTuple

from ..errors import InputError
from ..records import Document
from .columns import is_wanted, row_documents
from .source import SIZE_LIMIT, Source

_DELIMITERS = ",;\t|"
# A table of one column has no delimiter, and decoded text never holds this one.
_NO_DELIMITER = "\0"
_ROWS_SAMPLED = 200
_TITLE_ROWS_AT_MOST = 30


class _Layout(NamedTuple):
    """One way to read the file. The fields are in order of trust, so the best layout is the greatest."""

    names_the_text: bool
    has_header: bool
    regularity: float
    width: int
    delimiter: str
    first_row: int


def documents(source: Source) -> list[Document]:
    previous_limit = csv.field_size_limit(SIZE_LIMIT)
    try:
        return row_documents(source, _read_rows(source))
    finally:
        csv.field_size_limit(previous_limit)


def _read_rows(source: Source) -> dict[int, dict[str, str]]:
    # Excel's line that names the delimiter is not a row, and DOS ends a file with Ctrl-Z.
    text = re.sub(r'\A"?sep=."?(\r\n?|\n)', "", source.text).removesuffix("\x1a")
    # A table copied from a chat or a wiki keeps its code fence.
    if text.startswith("```"):
        text = re.sub(r"\A```\w*|```\Z", "", text.rstrip())
    if not text.strip(f'{_DELIMITERS} "\r\n'):
        return {}
    layouts = [each for delimiter in _DELIMITERS if (each := _layout(text, delimiter, source.column))]
    # A regular table wins even under a title, such as "Reviews", that could name a single column.
    if not any(each.has_header and each.regularity > 0.9 for each in layouts):
        layouts.append(_one_column(text, source.column))
    layout = max(layouts)
    rows = {n: cells for n, cells in _parse(text, layout.delimiter, source.name) if n >= layout.first_row}
    header = rows.pop(layout.first_row) if layout.has_header else []
    names = _column_names(header, layout.width)
    for number, cells in rows.items():
        if _extent(cells) > len(names):
            raise InputError(
                f"row {number} of {source.name} has {_extent(cells)} cells, but the table has {len(names)} "
                f"columns: put quotes around any cell that holds {layout.delimiter!r}"
            )
    # Exports that were joined end to end repeat their header.
    return {n: dict(zip(names, cells, strict=False)) for n, cells in rows.items() if cells != header}


def _rows(text: str, delimiter: str, *, strict: bool, quoted: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, under the numbers that a spreadsheet would show."""
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    for number, row in enumerate(reader, 1):
        if any(cells := [cell.strip() for cell in row]):
            yield number, cells


def _parse(text: str, delimiter: str, name: str) -> list[tuple[int, list[str]]]:
    """All the rows. Quotes are checked, because one left open would swallow the rows after it."""
    with suppress(csv.Error):
        return list(_rows(text, delimiter, strict=True))
    if delimiter in ("\t", _NO_DELIMITER):
        # These need no quoting, so a quote that makes no sense as such is part of the text.
        return list(_rows(text, delimiter, strict=True, quoted=False))
    unpadded = re.sub(rf'"[ \t]+(?=[{delimiter}\r\n]|\Z)', '"', text)
    rows: list[tuple[int, list[str]]] = []
    try:
        rows.extend(_rows(unpadded, delimiter, strict=True))
    except csv.Error as error:
        raise InputError(
            f"{name} has a stray or unclosed quote after row {rows[-1][0] if rows else 0}: "
            'close it, and write a quote inside a quoted cell as ""'
        ) from error
    return rows


def _sample(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    return list(islice(_rows(text, delimiter, strict=False), _ROWS_SAMPLED))


def _layout(text: str, delimiter: str, column: str | None) -> _Layout | None:
    """Where the table starts if this is its delimiter, and how likely that is."""
    rows = _sample(text, delimiter)
    divided = [(number, cells) for number, cells in rows if len(cells) > 1]
    if not divided:
        return None
    extents = Counter(_extent(cells) for _, cells in divided)
    usual = max(extents, key=lambda extent: (extents[extent], extent))
    # A title, a comment or a `key: value` line above the table does not fill its width.
    top = [
        (number, cells)
        for number, cells in divided[:_TITLE_ROWS_AT_MOST]
        if _extent(cells) >= min(usual, 2) and not (cells[0].startswith("# ") or cells[0].endswith(":"))
    ]
    full = [row for row in top if _extent(row[1]) >= usual]
    # If the first full row is data, the header is a narrower one above it.
    headers = full[:3] if full and _are_names(full[0][1]) else top
    named = [row for row in headers if _names_the_text(row[1], column)]
    first_row, first = (named or full or divided)[0]
    lengths = [len(cells) for number, cells in rows if number >= first_row]
    regularity = lengths.count(len(first)) / len(lengths)
    if not named and len(lengths) <= len(rows) / 2 and len(lengths) < 3:
        # The delimiter is only in the last lines, which are not a table under a long title.
        return None
    has_header = bool(named) or (_are_names(first) and regularity > 0.5)
    return _Layout(bool(named), has_header, regularity, len(first), delimiter, first_row)


def _one_column(text: str, column: str | None) -> _Layout:
    """The file as one column, under a name if there is one above its first sentence."""
    rows = _sample(text, _NO_DELIMITER)[:_TITLE_ROWS_AT_MOST]
    names = [
        (number, cells)
        for number, cells in takewhile(lambda row: _are_names(row[1]), rows)
        if not re.search(f"[{_DELIMITERS}]", cells[0])
        and (len(cells[0].split()) <= 2 or cells[0].endswith(("?", "؟")) or _names_the_text(cells, column))
    ]
    # A name that an empty row follows is a title, unless every row is spaced so.
    numbers = {number for number, _ in rows}
    names = [row for row in names if row[0] + 1 in numbers] or names
    named = [row for row in names if _names_the_text(row[1], column)]
    first_row = (named or names or [(0, [])])[0][0]
    # Any file is regular as one column, so this reading wins only where no other is convincing.
    return _Layout(bool(named), bool(names), 0.7, 1, _NO_DELIMITER, first_row)


def _names_the_text(cells: list[str], column: str | None) -> bool:
    return _are_names(cells) and any(is_wanted(cell, column) for cell in cells)


def _are_names(cells: list[str]) -> bool:
    """Whether a row could be a header: it has no row number and no sentence but a survey's questions."""
    return not cells[0].isdigit() and not any(
        len(words := cell.split()) > 30 or (len(words) >= 3 and cell.endswith((".", "!", "。")))
        for cell in cells
    )


def _extent(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, 1) if cell)


def _column_names(header: list[str], width: int) -> list[str]:
    """Distinct names: a column without one is named by its position, and so is a repeat."""
    names: dict[str, None] = {}
    for position, name in enumerate(header or [""] * width, 1):
        names[f"{name} {position}".strip() if not name or name in names else name] = None
    return list(names)
