"""JSON and JSON Lines: one document per string or object, wherever in the file it is."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ...records import Document
from ..blocks import unfenced
from ..source import Source
from .columns import listed
from .rows import row_documents
from .runs import with_runs_joined
from .shapes import Finder, flat, has_prose

_VALUE_START = re.compile(r"\S")
_ESCAPED_BYTES = re.compile(r"(?<!\\)(?:\\u00[89a-f][\da-f])+")
_NESTING = {list, dict}


def documents(source: Source) -> list[Document]:
    finder = Finder(source.name, source.options)
    rows: dict[str, dict[str, Any]] = {}
    try:
        for number, record in _numbered_records(source, finder):
            if type(record) is dict and _NESTING.isdisjoint(map(type, record.values())):
                rows[str(number)] = record
            else:
                rows.update(finder.with_nested(str(number), flat(record)))
        found = row_documents(source.name, rows, source.options)
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply: export a flat list of records") from None
    if finder.unread and source.options.column is None:
        warnings.warn(
            f"{source.name} has text under {listed(finder.unread)} beside its records, which was not read: "
            "make it a record, or choose a field with --column (column= in Python)",
            stacklevel=1,
        )
    return found


def _numbered_records(source: Source, finder: Finder) -> Iterable[tuple[int, Any]]:
    """JSON Lines by line, and anything else by position."""
    try:
        values = list(_values(_with_letters(unfenced(source.text))))
    except ValueError as error:
        raise InputError(f"{source.name} is not valid JSON ({error}): mend it there") from error
    if len(values) == 1:
        return enumerate(finder.records(values[0][1]), 1)
    if len(dict(values)) < len(values):
        return enumerate((value for _, value in values), 1)
    return values


def _with_letters(text: str) -> str:
    """The exports of Messenger and Instagram escape each byte of a letter's UTF-8 as if it were a letter."""
    if not ('"sender_name"' in text[:10_000] and '"timestamp_ms"' in text[:10_000] and text.isascii()):
        return text
    try:
        return _ESCAPED_BYTES.sub(lambda run: bytes.fromhex(run[0].replace("\\u00", "")).decode(), text)
    except UnicodeError:
        return text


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
            if value != record[key] and has_prose(value):
                raise ValueError(f"an object has the key {key!r:.60} twice, with different texts")
    return with_runs_joined(record)
