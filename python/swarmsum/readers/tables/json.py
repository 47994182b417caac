"""JSON and JSON Lines: one document per string or object, wherever in the file it is."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ...records import Document
from ..blocks import unfenced
from ..source import Options, Source
from .columns import cell_text, is_known_name, is_wanted, word_count
from .grid import ROWS_SAMPLED, layout_of, records
from .rows import row_documents
from .runs import with_runs_joined

_VALUE_START = re.compile(r"\S")
_NESTING = {list, dict}


def documents(source: Source) -> list[Document]:
    column = source.options.column
    rows: dict[str, dict[str, Any]] = {}
    try:
        for number, record in _numbered_records(source):
            if type(record) is dict and _NESTING.isdisjoint(map(type, record.values())):
                rows[str(number)] = record
            else:
                rows.update(_with_nested(str(number), _flat(record), column))
        return row_documents(source.name, rows, source.options)
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply: export a flat list of records") from None


def _numbered_records(source: Source) -> Iterable[tuple[int, Any]]:
    """JSON Lines by line, and anything else by position."""
    try:
        values = list(_values(unfenced(source.text)))
    except ValueError as error:
        raise InputError(f"{source.name} is not valid JSON ({error}): mend it there") from error
    if len(values) == 1:
        return enumerate(_records(values[0][1], source.options), 1)
    if len(dict(values)) < len(values):
        return enumerate((value for _, value in values), 1)
    return values


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line that it starts on."""
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_object)
    line, counted, end = 1, 0, 0
    while match := _VALUE_START.search(text, end):
        line += text.count("\n", counted, match.start())
        counted = match.start()
        value, end = decoder.raw_decode(text, match.start())
        yield line, value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        for key, value in pairs:
            if value != record[key] and _has_prose(value):
                raise ValueError(f"an object has the key {key!r:.60} twice, with different texts")
    return with_runs_joined(record)


def _records(value: Any, options: Options) -> list[Any]:
    """The records in a JSON value, wherever an API or a data frame put them."""
    if isinstance(value, list):
        return _under_header(value, options) if _is_grid(value) else value
    if not isinstance(value, dict) or not value:
        return [value]
    if isinstance(names := value.get("columns"), list) and _is_grid(value.get("data")):
        return [dict(zip(map(str, names), row, strict=True)) for row in value["data"]]
    column, fields = options.column, value.values()
    texts = [key for key, field in value.items() if isinstance(field, str) and _has_prose(field)]
    if any(is_wanted(key, column) for key in texts):
        return [value]
    are_ids = bool(texts) and len({re.sub(r"\d+", "", key) for key in value}) == 1
    if (
        (are_ids or 2 * len(texts) > len(value))
        and len(value) > 1
        and all(isinstance(field, str | None) for field in fields)
    ):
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
        key: field for key, field in value.items() if isinstance(field, list | dict) and _has_prose(field)
    }
    columns = [f for f in fields if isinstance(f, list) and not any(isinstance(cell, dict) for cell in f)]
    is_named = len(parts) < len(value) or any(is_wanted(key, column) or is_known_name(key) for key in value)
    if len(columns) == len(value) and len(set(map(len, columns))) == 1 and is_named:
        return _by_row((name, enumerate(cells)) for name, cells in value.items())
    if not parts or sum(len(value[key]) for key in texts) > len(str(parts)):
        return [value]
    # An envelope, such as {"count": 2, "reviews": [...]}, or a list for each product.
    return [
        ({"key": key} if len(parts) > 1 else {})
        | _flat(record, f"{key}." if is_wanted(key, column) and not isinstance(record, dict) else "")
        for key, part in parts.items()
        for record in _records(part, options)
    ]


def _is_grid(rows: Any) -> bool:
    """Rows of cells, unlike lists of sentences."""
    return (
        isinstance(rows, list)
        and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows)
        and not any(isinstance(cell, list | dict) for row in rows for cell in row)
        and any(not any(map(_has_prose, cells)) for cells in zip(*rows[1:] or rows, strict=True))
    )


def _has_prose(value: Any) -> bool:
    if isinstance(value, list | dict):
        return any(map(_has_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and word_count(value[:200]) > 1


def _under_header(rows: list[list[Any]], options: Options) -> list[Any]:
    grid = [(n, cells) for n, row in enumerate(rows, 1) if any(cells := list(map(cell_text, row)))]
    layout = layout_of(grid[:ROWS_SAMPLED], options)
    return list(records(grid, layout, "the list").values()) if layout else rows


def _by_row(columns: Iterable[tuple[str, Iterable[tuple[Any, Any]]]]) -> list[dict[str, Any]]:
    rows: dict[Any, dict[str, Any]] = {}
    for name, cells in columns:
        for row, cell in cells:
            rows.setdefault(row, {})[name] = cell
    return list(rows.values())


def _flat(record: Any, prefix: str = "") -> dict[str, Any]:
    """A record's cells, with nested objects spread out under names such as `review.body`."""
    if not isinstance(record, dict):
        return {prefix.removesuffix(".") or "text": record}
    return {name: cell for key in record for name, cell in _flat(record[key], f"{prefix}{key}.").items()}


def _with_nested(
    number: str, row: dict[str, Any], column: str | None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """A record, and the records with text in its lists, such as a post's comments, numbered 3.1 and so on."""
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
    if _is_text(own, column) or any(n > (0 if is_wanted(key, column) else 30) for key, n in lengths.items()):
        yield number, own
    # A product's name is also its reviews', but a post's author and date are not its comments'.
    shared = {
        key: cell
        for key, cell in own.items()
        if key in ("key", "product", "name", "category", "title", "role")
    }
    for place, child in enumerate((child for key in lists for child in row[key]), 1):
        yield from _with_nested(f"{number}.{place}", shared | _flat(child), column)


def _is_text(record: Any, column: str | None) -> bool:
    if isinstance(record, list):
        return any(_is_text(each, column) for each in record)
    return isinstance(record, dict) and any(
        (is_wanted(key, column) or (column is None and word_count(cell) > 8)) and _has_prose(cell)
        if isinstance(cell, str)
        else _is_text(cell, column)
        for key, cell in record.items()
    )
