"""The formats that the command writes."""

import re
from collections.abc import Callable, Mapping
from io import StringIO
from typing import Any, TypeAlias

from ..records import Summary
from .escape import csv_cell, markdown_text, terminal_text

Summaries: TypeAlias = Mapping[str | None, Summary]
"""Summaries by the name of their group, or one summary under None."""


def as_text(summaries: Summaries) -> str:
    """One sentence to a line, under each group's name."""
    blocks = (
        summary.text if group is None else f"== {' '.join(group.split())} ==\n{summary.text}"
        for group, summary in summaries.items()
    )
    return terminal_text("\n\n".join(blocks))


def as_markdown(summaries: Summaries) -> str:
    """A list of the sentences with numbered citations, and then their sources."""
    from .citations import citations

    blocks = []
    for group, summary in summaries.items():
        if group is not None:
            blocks.append(f"## {markdown_text(group)}")
        if cited := citations(summary):
            items = (f"- {markdown_text(s.text)} [{cited[s.document].number}]" for s in summary.sentences)
            sources = (f"{number}. {markdown_text(name)}" for number, name in cited.values())
            blocks += "\n".join(items), "**Sources**", "\n".join(sources)
    return "\n\n".join(blocks)


def as_json(summaries: Summaries) -> str:
    """`Summary.to_dict()`, or a list of them, each with its `group`."""
    records = _records(summaries)
    return to_json(records[0] if None in summaries else records, indent=2)


def as_json_lines(summaries: Summaries) -> str:
    return "\n".join(to_json(record, indent=None) for record in _records(summaries))


def as_csv(summaries: Summaries) -> str:
    """One row per sentence."""
    import csv

    output = StringIO()
    writer = csv.writer(output, lineterminator="\n")
    first = 1 if None in summaries else 0
    writer.writerow(["group", "text", "source", "document", "start", "end", "score"][first:])
    for group, summary in summaries.items():
        for s in summary.sentences:
            cells = [csv_cell(text or "") for text in (group, s.line, s.source)]
            writer.writerow([*cells, s.document, s.start, s.end, s.score][first:])
    return output.getvalue()


def as_html(summaries: Summaries) -> str:
    from .html import page_of

    return page_of(summaries)


def _records(summaries: Summaries) -> list[dict[str, Any]]:
    return [
        summary.to_dict() if group is None else {"group": group, **summary.to_dict()}
        for group, summary in summaries.items()
    ]


def to_json(value: object, indent: int | None) -> str:
    import json

    # Any script stays readable. What a terminal would obey, UTF-8 cannot hold or ends a line is escaped.
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda match: f"\\u{ord(match[0]):04x}", text)


FORMATS: dict[str, Callable[[Summaries], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
    "jsonl": as_json_lines,
    "csv": as_csv,
    "html": as_html,
}
