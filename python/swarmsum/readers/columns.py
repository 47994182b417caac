"""From a table's rows to documents: which column is the text?"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias

from ..errors import InputError
from ..records import Document
from .markup import paragraphs_in
from .source import Source

Rows: TypeAlias = Mapping[int, Mapping[str, Any]]
"""Each row's cells by column, under the number that a user would find it by."""

# Model-written: the last word of a column's name, where that suggests a text.
_TEXT_NAMES = {
    *("text", "body", "content", "review", "comment", "feedback", "message", "article", "document"),
    *("sentence", "passage", "transcript", "tweet"),
    *("نص", "محتوى", "مراجعة", "تعليق", "مقال", "رسالة"),
}
# Unless its name says so, a column is the text only if it has this many times the words of any other.
_CLEAR_LEAD = 3
_ROWS_SAMPLED = 10_000
_COLUMNS_LISTED = 40


def row_documents(source: Source, rows: Rows) -> list[Document]:
    """A document for each row that has text, named `file:row`, with the other cells as its metadata."""
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    if not columns:
        raise InputError(f"{source.name} has no rows of data: check the export")
    if source.column is None:
        column = _text_column(source, rows, columns)
    else:
        column = find_column(source.column, columns, source.name)
    documents = [
        Document(text, f"{source.name}:{number}", {name: row[name] for name in row if name != column})
        for number, row in rows.items()
        if (text := cell_text(row.get(column)))
    ]
    if not documents:
        raise InputError(f"the column {column!r} of {source.name} is empty: choose from {_listed(columns)}")
    return documents


def find_column(wanted: str, columns: Collection[str], where: str) -> str:
    """The one of `columns` that `wanted` names, whatever its case."""
    if wanted in columns:
        return wanted
    for column in columns:
        if folded(column) == folded(wanted):
            return column
    raise InputError(f"{where} has no column {wanted!r}: choose from {_listed(columns)}")


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def is_wanted(name: str, column: str | None) -> bool:
    """Whether `name` is the column that was asked for or, if none was, suggests a text."""
    return _suggests_text(name) if column is None else folded(name) == folded(column)


def _suggests_text(name: str) -> bool:
    """True of `Review`, `review_body` and `reviewText`, but not of `review_id`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return 0 < len(words) <= 3 and words[-1].removesuffix("s").removeprefix("ال") in _TEXT_NAMES


def cell_text(cell: object) -> str:
    """A cell as text. A list's items become paragraphs."""
    if isinstance(cell, list):
        return "\n\n".join(filter(None, (cell_text(item) for item in cell if not isinstance(item, dict))))
    text = "" if cell is None else str(cell).strip()
    # Help desks export whole cells as HTML, and web forms spell a line break as <br>.
    if text.endswith(">") and re.match(r"<(p|div|html)[ >]", text):
        return "\n\n".join(filter(None, map(str.strip, paragraphs_in(text))))
    return re.sub(r"\r\n?|<br ?/?>", "\n", text).strip() if "\r" in text or "<" in text else text


def _text_column(source: Source, rows: Rows, columns: list[str]) -> str:
    named = [column for column in columns if _suggests_text(column)]
    if len(named) == 1 and any(_prose_length([cell_text(row.get(named[0]))]) for row in rows.values()):
        return named[0]
    cells: dict[str, set[str]] = {column: set() for column in columns}
    for row in islice(rows.values(), 0, None, len(rows) // _ROWS_SAMPLED + 1):
        for column, cell in row.items():
            cells[column].add(cell_text(cell))
    prose = {column: _prose_length(cells[column]) for column in columns}
    candidates = [column for column in named if prose[column]]
    if not candidates:
        candidates = [column for column in columns if prose[column]] or named or columns
    best, *others = sorted(candidates, key=lambda column: -prose[column])
    is_clear = not others or prose[best] >= _CLEAR_LEAD * max(prose[others[0]], 1)
    # A text column that was left empty is no reason to summarize the titles.
    if is_clear and (not named or best in named or any(any(cells[column]) for column in named)):
        return best
    raise InputError(
        f"which column of {source.name} holds the text? "
        f"Give --column (column= in Python) one of {_listed(columns)}"
    )


def _prose_length(cells: Iterable[str]) -> int:
    """The words in those cells that have three or more, as names, dates and addresses seldom do."""
    # Each ideograph, kana or Thai letter counts as a word, since those scripts have no spaces.
    word = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_]\S*?(?=\s|$|[\u3040-\u9fff])")
    return sum(count for cell in cells if (count := len(word.findall(cell))) >= 3)


def _listed(columns: Collection[str]) -> str:
    shown = ", ".join(f"{column!r:.80}" for column in list(columns)[:_COLUMNS_LISTED])
    return shown + (", ..." if len(columns) > _COLUMNS_LISTED else "")
