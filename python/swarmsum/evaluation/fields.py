"""Records from JSON Lines or a data frame, and their fields, each checked for its type."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..batch.documents import document_from
from ..errors import InputError
from ..readers.decoding import StrPath, display_name
from ..records import Document


def json_lines(text: str, path: StrPath) -> Iterator[tuple[str, object]]:
    """Each record, after its place for messages."""
    # Not splitlines, which also splits at characters that JSON allows inside a string.
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{display_name(path)}, line {number}"
        try:
            if line.strip():
                yield place, json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} is not JSON ({error}): put one whole object on each line") from error


def rows_of(table: Any) -> Any:
    """The rows of a table of Arrow, Polars or pandas, which yields its columns if it is iterated."""
    for method in ("to_pylist", "to_dicts"):
        if hasattr(table, method):
            return getattr(table, method)()
    return table.to_dict("records") if hasattr(table, "iterrows") else table


def renamed(record: object, place: str, columns: Mapping[str, str]) -> object:
    if not columns or not isinstance(record, Mapping):
        return record
    for column in columns.values():
        if column not in record:
            raise InputError(f"{place} has no {column!r}: choose among {', '.join(map(str, record))}")
    return {**record, **{field: record[column] for field, column in columns.items()}}


class Fields:
    def __init__(self, record: object, place: str) -> None:
        if not isinstance(record, Mapping):
            raise InputError(f"{place} must be an object with named fields, not {type(record).__name__}")
        self._record, self._place = record, place

    @property
    def names(self) -> str:
        return ", ".join(map(str, self._record)) or "none"

    def get(self, name: str, *types: type, default: object = None) -> Any:
        value = _plain(self._record.get(name))
        if value is None:
            return default
        if not isinstance(value, types) or isinstance(value, bool):
            raise InputError(
                f"{self._place}: {name!r} must be {types[0].__name__}, not {type(value).__name__}"
            )
        return value

    def need(self, name: str, *types: type) -> Any:
        if (value := self.get(name, *types)) is None:
            raise InputError(f"{self._place} has no {name!r}: add it")
        return value

    def texts(self, name: str) -> list[Document]:
        value = self.get(name, list, tuple, str, Mapping, Document, default=())
        # As SQuAD and its kin hold their answers.
        if isinstance(value, Mapping) and isinstance(listed := _plain(value.get("text")), list):
            value = listed
        return [
            self._document(name, item) for item in (value if isinstance(value, list | tuple) else [value])
        ]

    def _document(self, name: str, item: object) -> Document:
        if isinstance(item, Mapping):
            try:
                return document_from(item)
            except InputError as error:
                raise InputError(f"{self._place}: {error}") from error
        if not isinstance(item, str | Document):
            raise InputError(f"{self._place}: each of {name!r} must be a string")
        return Document(item) if isinstance(item, str) else item


def _plain(value: Any) -> Any:
    """A data frame has arrays for lists, NaN for a missing value, and floats for the numbers beside that."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return None if value != value else int(value) if value.is_integer() else value
    return value
