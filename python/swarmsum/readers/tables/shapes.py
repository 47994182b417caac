"""The records in a JSON value, wherever an API or a data frame put them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..source import Options
from .cells import cell_text
from .columns import is_known_name, is_prose, is_wanted, word_count
from .grid import ROWS_SAMPLED, layout_of, records

_DIGITS = re.compile(r"\d+")
# Model-written: what an API says of its reply, and where it puts the reply itself.
_ABOUT = {"status", "description", "meta", "metadata", "info"}
_PAYLOADS = {"data", "result", "results", "success"}
# A product's name is also its reviews', but a post's author and date are not its comments'.
_INHERITED = {"key", "product", "name", "category", "title", "role"}


class Finder:
    def __init__(self, name: str, options: Options) -> None:
        self.unread: dict[str, None] = {}
        """The names of the fields with prose that belong to no record."""
        self._name, self._options = name, options

    def records(self, value: Any) -> list[Any]:
        if isinstance(value, list):
            return self._under_header(value) if _is_grid(value) else value
        if not isinstance(value, dict) or not value:
            return [value]
        if isinstance(names := value.get("columns"), list) and _is_grid(value.get("data")):
            return [dict(zip(map(str, names), row, strict=True)) for row in value["data"]]
        column, fields = self._options.column, value.values()
        texts = [key for key, field in value.items() if isinstance(field, str) and has_prose(field)]
        about = _about(value, column)
        is_envelope = bool(about) and _holds_records(value, column)
        if any(is_wanted(key, column) for key in texts if not (is_envelope and key in about)):
            return [value]
        if is_envelope:
            self._pass_over(about)
            return self.records({key: field for key, field in value.items() if key not in about})
        are_ids = bool(texts) and len({_DIGITS.sub("", key) for key in value}) == 1
        are_strings = len(value) > 1 and all(isinstance(field, str | None) for field in fields)
        if are_strings and (are_ids or 2 * len(texts) > len(value)):
            is_record = any(map(is_known_name, value))
            return [value] if is_record else [{"key": key, "text": text} for key, text in value.items()]
        if len(value) > 1 and all(isinstance(field, dict) for field in fields):
            keys = [field.keys() for field in fields]
            # A data frame by column, whose rows are numbered; or records under their ids.
            if all(key.isdigit() for each in keys for key in each):
                return _by_row((name, cells.items()) for name, cells in value.items())
            if all(each & keys[0] for each in keys):
                return [{"key": key} | field for key, field in value.items()]
        parts = {
            key: field for key, field in value.items() if isinstance(field, list | dict) and has_prose(field)
        }
        columns = [f for f in fields if isinstance(f, list) and not any(isinstance(cell, dict) for cell in f)]
        is_named = len(parts) < len(value) or any(
            is_wanted(key, column) or is_known_name(key) for key in value
        )
        if len(columns) == len(value) and len(set(map(len, columns))) == 1 and is_named:
            return _by_row((name, enumerate(cells)) for name, cells in value.items())
        if not parts or sum(len(value[key]) for key in texts) > len(str(parts)):
            for key in parts:
                for cell in value[key] if isinstance(value[key], list) else ():
                    self._pass_over({key: cell})
            return [value]
        # An envelope, such as {"count": 2, "reviews": [...]}, or a list for each product.
        self._pass_over({key: value[key] for key in texts})
        return [
            ({"key": key} if len(parts) > 1 else {})
            | flat(record, f"{key}." if is_wanted(key, column) and not isinstance(record, dict) else "")
            for key, part in parts.items()
            for record in self.records(part)
        ]

    def _under_header(self, rows: list[list[Any]]) -> list[Any]:
        grid = [(n, cells) for n, row in enumerate(rows, 1) if any(cells := list(map(cell_text, row)))]
        layout = layout_of(grid[:ROWS_SAMPLED], self._options)
        return list(records(grid, layout, self._name, self._options).values()) if layout else rows

    def with_nested(self, number: str, row: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """A record, and those with text in its lists, such as a post's comments, numbered 3.1 and so on."""
        column = self._options.column
        # Slack and Telegram give a message's text again, in scraps.
        if "text" in row:
            row.pop("text_entities", None)
        if "ts" in row and row.get("text"):
            row.pop("blocks", None)
        lists = [
            key
            for key, cell in row.items()
            if type(cell) is list and any(_is_text(each, column) for each in cell)
        ]
        if not lists:
            yield number, row
            return
        own = {key: cell for key, cell in row.items() if key not in lists}
        lengths = {key: word_count(cell) for key, cell in own.items() if isinstance(cell, str)}
        is_long = any(length > (0 if is_wanted(key, column) else 30) for key, length in lengths.items())
        if is_long or _is_text(own, column):
            yield number, own
        else:
            self._pass_over(own)
        shared = {key: cell for key, cell in own.items() if key in _INHERITED}
        for place, child in enumerate((child for key in lists for child in row[key]), 1):
            yield from self.with_nested(f"{number}.{place}", shared | flat(child))

    def _pass_over(self, fields: dict[str, Any]) -> None:
        prose = (key for key, cell in flat(fields).items() if isinstance(cell, str) and is_prose(cell))
        self.unread |= dict.fromkeys(key for key in prose if key not in _INHERITED)


def _about(value: dict[str, Any], column: str | None) -> dict[str, Any]:
    """The fields in which an API would speak of its reply."""
    is_reply = not _PAYLOADS.isdisjoint(value) or value.get("status") in ("ok", "OK", "success", 200)
    keys = (key for key in value if key in _ABOUT or (is_reply and key == "message"))
    return {key: value[key] for key in keys if not _holds_records(value[key], column)}


def _holds_records(value: Any, column: str | None) -> bool:
    if isinstance(value, dict):
        return any(_holds_records(field, column) for field in value.values())
    return _is_text(value, column)


def _is_grid(rows: Any) -> bool:
    """Rows of cells, unlike lists of sentences."""
    return (
        isinstance(rows, list)
        and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows)
        and not any(isinstance(cell, list | dict) for row in rows for cell in row)
        and any(not any(map(has_prose, cells)) for cells in zip(*rows[1:] or rows, strict=True))
    )


def has_prose(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(has_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and word_count(value[:200]) > 1


def _by_row(columns: Iterable[tuple[str, Iterable[tuple[Any, Any]]]]) -> list[dict[str, Any]]:
    rows: dict[Any, dict[str, Any]] = {}
    for name, cells in columns:
        for row, cell in cells:
            rows.setdefault(row, {})[name] = cell
    return list(rows.values())


def flat(record: Any, prefix: str = "") -> dict[str, Any]:
    """A record's cells, with nested objects spread out under names such as `review.body`."""
    if not isinstance(record, dict):
        return {prefix.removesuffix(".") or "text": record}
    return {name: cell for key in record for name, cell in flat(record[key], f"{prefix}{key}.").items()}


def _is_text(record: Any, column: str | None) -> bool:
    if isinstance(record, list):
        return any(_is_text(each, column) for each in record)
    return isinstance(record, dict) and any(
        (is_wanted(key, column) or (column is None and word_count(cell) > 8)) and has_prose(cell)
        if isinstance(cell, str)
        else _is_text(cell, column)
        for key, cell in record.items()
    )
