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
    SENTENCE_ENDS,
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

_INNER = re.compile(r"\.(name|login|rendered|\$date)$")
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
    others = [each for each in columns if each != column]
    speakers = _speaker_columns(rows, others)
    documents = []
    companions: set[str] = set()
    for (number, row), cited in zip(
        rows.items(), _citations(name, rows, others, column, options), strict=True
    ):
        key = column
        if column not in row:
            companions = companions or {each for other in rows.values() if column in other for each in other}
            key = _stand_in(row, column, companions, options, f"record {number} of {name}")
        cell = (cells := dict(row)).pop(key, None)
        pieces = cell_pieces(cell)
        if speakers and (speaker := next(filter(None, map(cell_text, map(row.get, speakers))), None)):
            pieces = pieces or [Piece(each) for each in cell_text(cell).split("\n\n")]
            pieces = [piece._replace(speaker=speaker) for piece in pieces]
        if pieces is None:
            document = Document(cell_text(cell), f"{name}:{number}", cells, **cited)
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
    if options.column is None and (prose := [key for key in own if _is_prose(cell_text(row[key]))]):
        raise InputError(
            f"{where} has no {column!r}, but has text under {listed(prose)}: "
            "use one name throughout, or give --column (column= in Python) to read only those that have it"
        )
    return column


def _is_prose(text: str) -> bool:
    return prose_length([text]) > (0 if text.endswith(SENTENCE_ENDS) else 5)


def _serial_date(text: str) -> datetime.date | None:
    """A spreadsheet's count of days, which an unformatted cell shows."""
    days = re.fullmatch(r"([3-5]\d{4})(\.\d+)?", text)
    return datetime.date(1899, 12, 30) + datetime.timedelta(int(days[1])) if days else None


def _citations(
    name: str, rows: Rows, columns: list[str], text: str, options: Options
) -> list[dict[str, Any]]:
    """Each row's title, author, date and link, from the columns that were named or are obvious."""
    # In JSON, `post.title` goes with `post.body`, and `author.name` is the author.
    beside = text[: text.rfind(".") + 1]
    plain = {each: spelt_out(_INNER.sub("", each.removeprefix(beside))) for each in columns}
    chosen = {
        field: [find_column(wanted, columns, name)]
        if (wanted := getattr(options, f"{field}_column")) is not None
        else sorted((each for each in columns if plain[each] in names), key=lambda e: names.index(plain[e]))
        for field, names in CITED_NAMES.items()
    }
    # In a feed of articles it is the outlet, but among reviews it is "web" or "email".
    if chosen["title"] and chosen["url"] and options.author_column is None:
        chosen["author"] += [each for each in columns if plain[each] == "source"]
    found: list[dict[str, Any]] = [{} for _ in rows]
    for field, candidates in chosen.items():
        for column in candidates[2::-1]:
            cells = [cell_text(row.get(column)) for row in rows.values()]
            values = _dates(cells) if field == "date" else {each: _cited(field, each) for each in set(cells)}
            for number, cited, cell in zip(rows, found, cells, strict=True):
                if value := values[cell] or (field == "author" and options.author_column and cell):
                    cited[field] = value
                elif cell and field == "date" and options.date_column is not None:
                    raise InputError(
                        f"row {number} of {name} has {cell!r:.40} for a date, which is none or could be "
                        "either of two: write dates as 2026-03-02"
                    )
    return found


def _cited(field: str, cell: str) -> str | None:
    if field == "url":
        return web_address(cell)
    return None if field == "author" and cell.isdecimal() else " ".join(cell.split())


def _dates(cells: list[str]) -> Mapping[str, datetime.date | str | None]:
    day_first = day_comes_first(cells)
    return {each: parse_date(each, day_first) or _serial_date(each) for each in set(cells)}
