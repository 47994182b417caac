"""JSON and JSON Lines: one document per string or object."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError
from ..records import Document
from .columns import is_wanted, row_documents
from .source import Source

_VALUE_START = re.compile(r"\S")


def documents(source: Source) -> list[Document]:
    try:
        rows = {number: _flat(record) for number, record in _numbered_records(source)}
    except ValueError as error:
        raise InputError(f"{source.name} is not valid JSON ({error}): mend it there") from error
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply: export a flat list of records") from None
    return row_documents(source, rows)


def _numbered_records(source: Source) -> Iterable[tuple[int, Any]]:
    """JSON Lines by line, and anything else by position."""
    values = list(_values(source.text))
    if len(values) == 1:
        return enumerate(_records(values[0][1], source.column), 1)
    if len(dict(values)) < len(values):
        return enumerate((value for _, value in values), 1)
    return values


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line that it starts on."""
    decoder = json.JSONDecoder(strict=False)
    line, counted, end = 1, 0, 0
    while match := _VALUE_START.search(text, end):
        line += text.count("\n", counted, match.start())
        counted = match.start()
        value, end = decoder.raw_decode(text, match.start())
        yield line, value


def _records(value: Any, column: str | None) -> list[Any]:
    """The records in a JSON value, wherever an API or a data frame put them."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not value:
        return [value]
    fields = value.values()
    if any(
        is_wanted(key, column) and isinstance(field, str) and " " in field for key, field in value.items()
    ):
        return [value]
    if len(value) > 1 and all(isinstance(field, dict) for field in fields):
        keys = [field.keys() for field in fields]
        # A data frame by column, whose rows are numbered; or records under their ids.
        if all(key.isdigit() for each in keys for key in each):
            return _by_row((name, cells.items()) for name, cells in value.items())
        if all(each & keys[0] for each in keys):
            return list(fields)
    columns = [f for f in fields if isinstance(f, list) and not any(isinstance(cell, dict) for cell in f)]
    if len(columns) == len(value) and len(set(map(len, columns))) == 1:
        return _by_row((name, enumerate(cells)) for name, cells in value.items())
    # An envelope, such as {"count": 2, "reviews": [...]}, holds its records in its largest field.
    key, largest = max(value.items(), key=lambda item: len(str(item[1])))
    if isinstance(largest, list):
        return [item if isinstance(item, dict) else {key: item} for item in largest]
    return _records(largest, column) if isinstance(largest, dict) else [value]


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
