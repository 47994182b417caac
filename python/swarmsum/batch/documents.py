"""A document as a JSON object."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..readers.citing import parse_date
from ..records import Document

_LABELS = ("name", "title", "author", "url")
_FIELDS = (*_LABELS, "date", "weight", "metadata")


def given_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `Document`, but for its text. An exported table has null or "" for a missing one."""
    return {name: value for name in _FIELDS if (value := record.get(name)) not in (None, "")}


def document_from(record: Mapping[str, Any]) -> Document:
    if "text" not in record:
        raise InputError("a document has no 'text': give a string, or an object with that key")
    fields = given_fields(record)
    for name in fields.keys() & _LABELS:
        value = fields[name]
        fields[name] = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if "date" in fields:
        fields["date"] = parse_date(fields["date"]) or fields["date"]
    if isinstance(fields.get("weight"), str):
        with suppress(ValueError):
            fields["weight"] = float(fields["weight"])
    if not isinstance(fields.get("metadata", {}), Mapping):
        raise InputError("a document's metadata must be an object with named fields: put it in one")
    return Document(record["text"], **fields)
