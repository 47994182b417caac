"""OpenDocument's hidden rows and columns, and its fonts."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias
from zipfile import ZipFile

from ..archives import attributes, parsed, streamed
from ..colours import CLEAR, WHITE, blends_in, colour
from .formatting import LAST_COLUMN, Font, Formatting, percentage, seen_text

_Style: TypeAlias = dict[str, str]
"""Its properties, with those that it inherits."""

_RAISED = re.compile("super|[1-9]")
_HIDDEN = ("collapse", "filter")


def note_cells(archive: ZipFile, formatting: Formatting) -> None:
    styles: dict[str | None, _Style] = {}
    for style in parsed(archive, "styles.xml").iter("{*}style"):
        _add_style(style, styles)
    columns: list[dict[str, str]] = []
    row = 0
    for element in streamed(archive, "content.xml", "style", "table-column", "table-row", "table"):
        own = attributes(element)
        if element.tag.endswith("table-row"):
            _note_row(element, row, columns, styles, formatting)
            row += _count(own, "number-rows-repeated")
        elif element.tag.endswith("table-column"):
            columns += [own] * min(_count(own, "number-columns-repeated"), LAST_COLUMN - len(columns))
        elif element.tag.endswith("table"):
            formatting.open.hidden_columns = {
                i for i, e in enumerate(columns) if e.get("visibility") in _HIDDEN
            }
            formatting.end_sheet(own.get("name", ""))
            row, columns = 0, []
        else:
            _add_style(element, styles)


def _note_row(
    element: Any,
    row: int,
    columns: list[dict[str, str]],
    styles: dict[str | None, _Style],
    formatting: Formatting,
) -> None:
    of_row, end = attributes(element), 0
    for cell in element:
        own = attributes(cell)
        start, end = end, end + _count(own, "number-columns-repeated")
        if not (len(cell) or "value-type" in own):
            continue
        if (spanned := _count(own, "number-rows-spanned")) > 1:
            formatting.open.merged.append((start, row, row + spanned - 1))
        of_column = columns[start] if start < len(columns) else {}
        style = styles.get(own.get("style-name") or (of_column | of_row).get("default-cell-style-name"), {})
        on_white = colour(style.get("background-color", CLEAR)) in (CLEAR, WHITE) and "condition" not in style
        spaces = sum(_count(attributes(each), "c") for each in cell.iter("{*}s"))
        seen = None if _font(style).is_seen(on_white) else ""
        length = spaces + sum(map(len, cell.itertext()))
        # A number format may show nothing of a value.
        if of_row.get("visibility") in _HIDDEN or (len(cell) and not length and "data-style-name" in style):
            seen = ""
        elif seen is None and own.get("value-type") == "percentage":
            seen = percentage(own["value"])
        elif next(cell.iter("{*}span"), None) is not None:
            seen = "\n".join(seen_text(_runs(p, style, styles), on_white) for p in cell.iterchildren("{*}p"))
        formatting.note(row, start, length, seen, _count(of_row, "number-rows-repeated"), end - start)


def _runs(element: Any, style: _Style, styles: dict[str | None, _Style]) -> Iterator[tuple[str, Font]]:
    style = style | styles.get(attributes(element).get("style-name"), {})
    font = _font(style)
    yield " " if element.tag.endswith(("}s", "}tab", "}line-break")) else element.text or "", font
    for child in element:
        yield from _runs(child, style, styles)
        yield child.tail or "", font


def _add_style(element: Any, styles: dict[str | None, _Style]) -> None:
    own = attributes(element)
    styles[own.get("name", "")] = style = styles.get(own.get("parent-style-name"), {}) | own
    for group in map(attributes, element):
        # Either of two attributes may say whether there is a line.
        if line := group.get("text-line-through-style") or group.get("text-line-through-type"):
            group["line"] = line
        style |= group


def _font(style: _Style) -> Font:
    if not style:
        return Font()
    position = style.get("text-position", "")
    is_white = style.get("use-window-font-color") != "true" and blends_in(
        colour(style.get("color", "")), WHITE
    )
    shift = 1 if _RAISED.match(position) else -1 if position.startswith(("sub", "-")) else 0
    return Font(style.get("line", "none") != "none", is_white, shift)


def _count(given: dict[str, str], name: str) -> int:
    return abs(int(given.get(name, 1)))
