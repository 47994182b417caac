"""From a table's records to documents."""

import re
from collections.abc import Mapping
from typing import Any

from ...errors import InputError
from ...records import Document
from ..blocks import assemble
from ..source import Options
from .cells import cell_pieces, cell_text, message_pieces
from .citations import citations
from .columns import (
    Rows,
    find_column,
    folded,
    is_prose,
    is_wanted,
    listed,
    spelt_out,
    text_column,
)
from .unread import warn_of_unread_text

_SPEAKER_NAMES = ("speaker", "speaker name", "sender", "sender name", "المتحدث")
_TIME_NAMES = ("time", "start", "start time", "timestamp")
_CLOCK = re.compile(r"(\d+:)?\d\d?:\d\d([.,]\d+)?( ?[AaPp][Mm])?")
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
    times = [each for each in others if spelt_out(each) in _TIME_NAMES]
    documents, empty = [], []
    companions: set[str] = set()
    for (number, row), cited in zip(
        rows.items(), citations(name, rows, others, column, options), strict=True
    ):
        key = column
        if column not in row:
            companions = companions or {each for other in rows.values() if column in other for each in other}
            key = _stand_in(row, column, companions, options, f"record {number} of {name}")
        cell = (cells := dict(row)).pop(key, None)
        pieces = cell_pieces(cell)
        if speakers and (speaker := next(filter(None, map(cell_text, map(row.get, speakers))), None)):
            pieces = pieces or list(message_pieces(cell_text(cell), is_slack="ts" in row))
            time = next(filter(_CLOCK.fullmatch, map(cell_text, map(row.get, times))), None)
            pieces = [e if e.kind == "note" else e._replace(speaker=speaker, time=time) for e in pieces]
        if pieces is None:
            document = Document(cell_text(cell), f"{name}:{number}", cells, **cited)
        else:
            document = assemble(pieces, f"{name}:{number}", cells, **cited)
        if document.text or options.keep_empty:
            documents.append(document)
        if not document.text:
            empty.append(number)
    if len(empty) == len(rows):
        raise InputError(f"the column {column!r} of {name} is empty: choose from {listed(columns)}")
    if options.column is None:
        warn_of_unread_text(name, rows, empty, column, options)
    return documents


def _speaker_columns(rows: Rows, columns: list[str]) -> list[str]:
    """The first of these that a row fills says who spoke."""
    for signs, names in _CHAT_NAMES.items():
        if all(sign in columns for sign in signs):
            return names
    roles = {cell_text(row.get("role")) for row in rows.values()} if "role" in columns else set()
    is_chat = roles <= _CHAT_ROLES and not roles.isdisjoint(("assistant", "agent"))
    return [each for each in columns if spelt_out(each) in _SPEAKER_NAMES] + ["role"] * is_chat


def _stand_in(row: Mapping[str, Any], column: str, companions: set[str], options: Options, where: str) -> str:
    """The key under which a record that lacks the text's has it: `Text`, or `body` beside `text`."""
    own = [key for key in row if key not in companions]
    if named := [key for key in own if folded(key) == folded(column) or is_wanted(key, options.column)]:
        return max(named, key=lambda key: len(cell_text(row[key])))
    if options.column is None and (prose := [key for key in own if is_prose(cell_text(row[key]))]):
        raise InputError(
            f"{where} has no {column!r}, but has text under {listed(prose)}: "
            "use one name throughout, or give --column (column= in Python) to read only those that have it"
        )
    return column
