"""The formats that the command writes."""

import json
import re
from collections.abc import Callable
from typing import Any

from .escape import markdown_text, terminal_text
from .views.base import Report, group_name


def as_text(report: Report) -> str:
    blocks = (
        f"== {group_name(group)} ==\n{view.text()}".rstrip("\n") if group else view.text()
        for group, view in report.views.items()
    )
    return terminal_text("\n\n".join(blocks))


def as_markdown(report: Report) -> str:
    blocks = [f"# {markdown_text(report.title)}"] if report.title else []
    for group, view in report.views.items():
        if group:
            blocks.append(f"## {markdown_text(group_name(group))}")
        blocks += view.markdown(level=3 if group else 2)
    return "\n\n".join(filter(None, blocks))


def as_json(report: Report) -> str:
    """One object, or a list with one for each group."""
    records = _records(report)
    return to_json(records[0] if () in report.views else records, indent=2)


def as_json_lines(report: Report) -> str:
    return "\n".join(to_json(record, indent=None) for record in _records(report))


def as_csv(report: Report) -> str:
    from .table import to_csv

    rows = [
        {"group": group_name(group) or None, **row}
        for group, view in report.views.items()
        for row in view.rows()
    ]
    columns = next(iter(report.views.values())).csv_columns
    return to_csv(columns if () in report.views else ["group", *columns], rows)


def as_html(report: Report) -> str:
    from .html import page

    return page(report)


def _records(report: Report) -> list[dict[str, Any]]:
    records = []
    for group, view in report.views.items():
        record: dict[str, Any] = {"group": group_name(group)} if group else {}
        if len(group) > 1:
            record["values"] = list(group)
        records.append(record | view.record())
    # Said once, since there may be as many groups as files.
    if report.skipped:
        records[0]["skipped"] = [each._asdict() for each in report.skipped]
    return records


def to_json(value: object, indent: int | None) -> str:
    # Any script stays readable. What a terminal would obey, UTF-8 cannot hold or ends a line is escaped.
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda match: f"\\u{ord(match[0]):04x}", text)


FORMATS: dict[str, Callable[[Report], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
    "jsonl": as_json_lines,
    "csv": as_csv,
    "html": as_html,
}
