"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from ...errors import InputError
from ...records import Document
from ..blocks import unfenced
from ..decoding import SIZE_LIMIT
from ..source import Source
from .grid import ROWS_SAMPLED, Grid, layout_of, one_column, records
from .rows import row_documents

_DELIMITERS = ",;\t|"
# A table of one column has no delimiter, and decoded text never holds this one.
_NO_DELIMITER = "\0"
_DELIMITER_LINE = re.compile(r'\A"?sep=."?(\r\n?|\n)')
_CONTENT = re.compile(rf'[^{_DELIMITERS}"\s]')


def documents(source: Source) -> list[Document]:
    previous_limit = csv.field_size_limit(SIZE_LIMIT)
    try:
        return row_documents(source.name, _read_rows(source), source.options)
    finally:
        csv.field_size_limit(previous_limit)


def _read_rows(source: Source) -> dict[str, dict[str, str]]:
    # DOS ends a file with Ctrl-Z.
    text = unfenced(_DELIMITER_LINE.sub("", source.text).removesuffix("\x1a"))
    if not _CONTENT.search(text):
        return {}
    found = ((layout_of(_sample(text, each), source.options), each) for each in _DELIMITERS)
    layouts = [
        (layout, delimiter)
        for layout, delimiter in found
        if layout and (layout.has_header or not _is_punctuation(delimiter, text))
    ]
    # A regular table wins even under a title, such as "Reviews", that could name a single column.
    if not any(each.has_header and each.regularity > 0.9 for each, _ in layouts):
        layouts.append((one_column(_sample(text, _NO_DELIMITER), source.options), _NO_DELIMITER))
    layout, delimiter = max(layouts)
    return records(_parse(text, delimiter, source.name), layout, source.name, source.options)


def _is_punctuation(delimiter: str, text: str) -> bool:
    """Whether it only ever parts clauses, as in "It boils fast, and is quiet"."""
    parts_cells = rf'(?m){delimiter}(?! [^\W\d])|^\S*\d{delimiter}|^"'
    return delimiter in ",;" and not re.search(parts_cells, text)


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


def _sample(text: str, delimiter: str) -> Grid:
    return list(islice(_rows(text, delimiter, strict=False), ROWS_SAMPLED))


def _parse(text: str, delimiter: str, name: str) -> Grid:
    """All the rows. Quotes are checked, because one left open would swallow the rows after it."""
    with suppress(csv.Error):
        quoted = list(_rows(text, delimiter, strict=True))
        if delimiter != "\t" or not any(
            "\n" in cell and "\t" in cell for _, cells in quoted for cell in cells
        ):
            return quoted
        # If every line has all its tabs, what looks like one quoted cell is several rows.
        if len({line.count("\t") for line in re.split(r"[\r\n]+", text.strip("\r\n"))}) > 1:
            return quoted
    if delimiter in ("\t", _NO_DELIMITER):
        # These need no quoting, so a quote that makes no sense as such is part of the text.
        return list(_rows(text, delimiter, strict=True, quoted=False))
    padded_quote = rf'"[ \t]+(?=[{delimiter}\r\n]|\Z)'
    rows: Grid = []
    try:
        rows.extend(_rows(re.sub(padded_quote, '"', text), delimiter, strict=True))
    except csv.Error as error:
        raise InputError(
            f"{name} has a stray or unclosed quote after row {rows[-1][0] if rows else 0}: "
            'close it, and write a quote inside a quoted cell as ""'
        ) from error
    return rows
