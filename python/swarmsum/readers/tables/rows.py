"""From a table's records to documents, each with what a citation shows of it."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from ...errors import InputError
from ...records import Document
from ..blocks import Piece, assemble
from ..citing import day_comes_first, parse_date, web_address
from ..source import Options
from .columns import (
    CITED_NAMES,
    Rows,
    cell_pieces,
    cell_text,
    find_column,
    folded,
    is_wanted,
    listed,
    prose_length,
    spelt_out,
    text_column,
)

_CHAT_ROLES = {"", "user", "assistant", "system", "tool", "agent", "customer"}
# The columns that tell an export of Slack, Telegram or Discord, and those that name its speakers.
_CHAT_NAMES = {
    ("ts", "user"): ["user_profile.real_name", "bot_profile.name", "username", "user"],
    ("type", "date", "from"): ["forwarded_from", "from"],
    ("timestamp", "author.id"): ["author.nickname", "author.name", "author.username"],
}


def row_documents(name: str, rows: Rows, options: Options) -> list[Document]:
    """A document for each row that has text, named `name:row`, with the other cells as its metadata."""
    columns = list(dict.fromkeys(key for row in rows.values() for key in row))
    if not columns:
        raise InputError(f"{name} has no rows of data: check the export")
    if options.column is None:
        column = text_column(name, rows, columns)
    else:
        column = find_column(options.column, columns, name)
    citing = _Citing(name, rows, [each for each in columns if each != column], options)
    speakers = _speaker_columns(rows, [each for each in columns if each != column])
    documents = []
    companions: set[str] = set()
    for number, row in rows.items():
        key = column
        if column not in row:
            companions = companions or {each for other in rows.values() if column in other for each in other}
            key = _stand_in(row, column, companions, options, f"record {number} of {name}")
        cells = {each: cell for each, cell in row.items() if each != key}
        cited = citing.of(row, number) if citing.columns else {}
        pieces = cell_pieces(row.get(key))
        if speakers and (speaker := next(filter(None, map(cell_text, map(row.get, speakers))), None)):
            pieces = pieces or [Piece(each) for each in cell_text(row.get(key)).split("\n\n")]
            pieces = [piece._replace(speaker=speaker) for piece in pieces]
        if pieces is None:
            document = Document(cell_text(row.get(key)), f"{name}:{number}", cells, **cited)
        else:
            document = assemble(pieces, f"{name}:{number}", cells, **cited)
        if document.text or options.keep_empty:
            documents.append(document)
    if not any(document.text for document in documents):
        raise InputError(f"the column {column!r} of {name} is empty: choose from {listed(columns)}")
    return documents


def _speaker_columns(rows: Rows, columns: list[str]) -> list[str]:
    """The first of these that a row fills says who spoke."""
    for signs, names in _CHAT_NAMES.items():
        if all(sign in columns for sign in signs):
            return names
    roles = {cell_text(row.get("role")) for row in rows.values()} if "role" in columns else set()
    is_chat = roles <= _CHAT_ROLES and not roles.isdisjoint(("assistant", "agent"))
    return [each for each in columns if folded(each) == "speaker"] + ["role"] * is_chat


def _stand_in(row: Mapping[str, Any], column: str, companions: set[str], options: Options, where: str) -> str:
    """The key under which a record that lacks the text's has it: `Text`, or `body` beside `text`."""
    own = [key for key in row if key not in companions]
    if named := [key for key in own if folded(key) == folded(column) or is_wanted(key, options.column)]:
        return max(named, key=lambda key: len(cell_text(row[key])))
    if options.column is None and (prose := [key for key in own if prose_length([cell_text(row[key])]) > 5]):
        raise InputError(
            f"{where} has no {column!r}, but has text under {listed(prose)}: "
            "use one name throughout, or give --column (column= in Python) to read only those that have it"
        )
    return column


def _serial_date(text: str) -> datetime.date | None:
    """A spreadsheet's count of days, which an unformatted cell shows."""
    days = re.fullmatch(r"([3-5]\d{4})(\.\d+)?", text)
    return datetime.date(1899, 12, 30) + datetime.timedelta(int(days[1])) if days else None


class _Citing:
    """Reads each row's title, author, date and link from the columns that were named, or are obvious."""

    def __init__(self, name: str, rows: Rows, columns: list[str], options: Options) -> None:
        self.columns: dict[str, str] = {}
        by_name = {spelt_out(column): column for column in reversed(columns)}
        for field, names in CITED_NAMES.items():
            if (wanted := getattr(options, f"{field}_column")) is not None:
                self.columns[field] = find_column(wanted, columns, name)
            elif obvious := [by_name[each] for each in names if each in by_name]:
                self.columns[field] = obvious[0]
        # In a feed of articles it is the outlet, but among reviews it is "web" or "email".
        if "source" in by_name and "author" not in self.columns and self.columns.keys() >= {"title", "url"}:
            self.columns["author"] = by_name["source"]
        self._name, self._needs_dates = name, options.date_column is not None
        written = (
            {cell_text(row.get(self.columns["date"])) for row in rows.values()}
            if "date" in self.columns
            else set()
        )
        day_first = day_comes_first(written)
        self._dates = {text: parse_date(text, day_first) or _serial_date(text) for text in written}

    def of(self, row: Mapping[str, Any], number: str) -> dict[str, Any]:
        cited: dict[str, Any] = {}
        for field, column in self.columns.items():
            if not (text := cell_text(row.get(column))):
                continue
            if field != "date":
                cited[field] = web_address(text) if field == "url" else " ".join(text.split())
            elif (date := self._dates[text]) or not self._needs_dates:
                cited[field] = date
            else:
                raise InputError(
                    f"row {number} of {self._name} has {text!r:.40} for a date, which is none or could be "
                    "either of two: write dates as 2026-03-02"
                )
        return cited
