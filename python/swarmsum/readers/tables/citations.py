"""Each row's title, author, date and link, from the columns that were named or are obvious."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from ...errors import InputError
from ..citing import day_comes_first, parse_date, web_address
from ..source import Options
from .cells import cell_text
from .columns import CITED_NAMES, Rows, find_column, spelt_out

_INNER_FIELD = re.compile(r"\.(name|login|rendered|\$date)$")
_DAY_COUNT = re.compile(r"([3-5]\d{4})(\.\d+)?")


def citations(name: str, rows: Rows, columns: list[str], text: str, options: Options) -> list[dict[str, Any]]:
    # In JSON, `post.title` goes with `post.body`, and `author.name` is the author.
    beside = text[: text.rfind(".") + 1]
    plain = {each: spelt_out(_INNER_FIELD.sub("", each.removeprefix(beside))) for each in columns}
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
                        f"row {number} of {name} has {cell!r:.40} for a date, which names no one day: "
                        "write dates as 2026-03-02, or show the column as it is with --show-column"
                    )
    return found


def _cited(field: str, cell: str) -> str | None:
    if field == "url":
        return web_address(cell)
    return None if field == "author" and cell.isdecimal() else " ".join(cell.split())


def _dates(cells: list[str]) -> Mapping[str, datetime.date | str | None]:
    day_first = day_comes_first(cells)
    return {each: parse_date(each, day_first) or _serial_date(each) for each in set(cells)}


def _serial_date(text: str) -> datetime.date | None:
    """A spreadsheet's count of days, which an unformatted cell shows."""
    days = _DAY_COUNT.fullmatch(text)
    return datetime.date(1899, 12, 30) + datetime.timedelta(int(days[1])) if days else None
