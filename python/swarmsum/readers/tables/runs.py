"""Rich text in JSON, which chats and editors cut into runs wherever the style changes."""

import re
from itertools import pairwise
from typing import Any

from ..blocks import GAP
from .columns import is_known_name

# Model-written: the names that exports give to a list of runs, to a run's text, and to its style.
_LISTS = {"text", "message", "body", "content", "children", "runs", "ops", "rich_text", "elements", "spans"}
_TEXTS = ("plain_text", "text", "insert", "value")
_STYLES = {"marks", "annotations", "attributes", "bold", "italic", "strikethrough"}
_STRUCK = re.compile(r"strike(-?through)?")


def with_runs_joined(record: dict[str, Any]) -> dict[str, Any]:
    for key in _LISTS.intersection(record):
        if isinstance(runs := record[key], list) and _are_runs(runs):
            text = "".join(_text(run) for run in runs if not _is_struck(run))
            record[key] = text if key in ("text", "message", "body") else [{"text": text}]
    return record


def _are_runs(items: list[Any]) -> bool:
    """Unlike paragraphs, or records such as replies, each with its author or id."""
    objects = [each for each in items if isinstance(each, dict)]
    names = {name for each in objects if not _is_link(each) for name in each} - {"type", "url", "text"}
    if not objects or any(name in _LISTS or is_known_name(name) for name in names):
        return False
    texts = list(map(_text, items))
    return any(text != GAP for text in texts) and (
        len(objects) < len(items)
        or not names.isdisjoint(_STYLES)
        or any(_is_struck(each) or _is_link(each) for each in objects)
        or any(" " in a[-1:] + b[:1] for a, b in pairwise(texts))
    )


def _is_link(run: dict[str, Any]) -> bool:
    return run.get("type", run.get("nodeType")) in ("link", "hyperlink")


def _text(run: Any) -> str:
    if not isinstance(run, dict):
        return "" if run is None else str(run)
    if run.get("type") in ("hardBreak", "linebreak"):
        return "\n"
    for name in _TEXTS:
        if isinstance(text := run.get(name), str):
            return text
    # A link has runs of its own, and a mention has its text among its attributes.
    inner = run.get("children") or run.get("content") or [run.get("attrs")]
    return (isinstance(inner, list) and "".join(map(_text, inner))) or GAP


def _is_struck(run: Any) -> bool:
    """By its type, a flag or a mark."""
    if isinstance(run, list):
        return any(_is_struck(each if isinstance(each, dict) else {"type": each}) for each in run)
    return isinstance(run, dict) and any(
        _STRUCK.fullmatch(str(value) if name == "type" else name)
        if value and isinstance(value, str | bool)
        else _is_struck(value)
        for name, value in run.items()
    )
