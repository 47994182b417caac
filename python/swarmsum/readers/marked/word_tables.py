"""A Word table as HTML, with its merged cells and its header."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .word_styles import UNKNOWN, Styles, properties

_COLUMN_NAME = re.compile(r"<p>((19|20)\d\d|[^\W\d].{0,40}(?<![.!。]))?</p>")


@dataclass
class _Cell:
    html: str
    columns: int
    rows: int = 1


def table_html(table: Any, styles: Styles, html_on: Callable[[str | None, Any], str]) -> str:
    """`html_on` renders a cell on a background of some colour."""
    whole = properties(table.find("{*}tblPr"))
    shading = whole.get("shd") or (UNKNOWN if "tblStyle" in whole else None)
    # Tables' styles are long, so one is read only if the text's colour makes it matter.
    if "shd" not in whole and table.find(".//{*}color") is not None:
        shading = styles.of(whole.get("tblStyle")).get("shd")
    found = table.xpath("*[local-name()='tr'] | *[local-name()='sdt']/*/*[local-name()='tr']")
    found = [row for row in found if row.find("{*}trPr/{*}del") is None]
    rows: list[list[_Cell]] = [[] for _ in found]
    above: dict[int, _Cell] = {}
    for row, cells in zip(found, rows, strict=True):
        column = 0
        for cell in (each for each in row.iter("{*}tc") if next(each.iterancestors("{*}tr")) is row):
            own = properties(cell.find("{*}tcPr"))
            if own.get("vMerge", "restart") != "restart" and column in above:
                above[column].rows += 1
            else:
                above[column] = _Cell(html_on(own.get("shd", shading), cell), int(own.get("gridSpan") or 1))
                cells.append(above[column])
            column += above[column].columns
    markup: list[str] = []
    for index, cells in enumerate(rows):
        tag = "th" if index == 0 and _has_header(found[0], rows) else "td"
        markup += "<tr>", *(f"<{tag} colspan={e.columns} rowspan={e.rows}>{e.html}</{tag}>" for e in cells)
    return f"<table>{''.join(markup)}</table>"


def _has_header(first: Any, rows: list[list[_Cell]]) -> bool:
    """Few authors mark a header row as one. It is short names, in bold or over rows that are not."""
    names = [all(_COLUMN_NAME.fullmatch(cell.html) for cell in row) for row in rows]
    is_bold = first.find("{*}tc/{*}p/{*}r/{*}rPr/{*}b") is not None
    is_marked = first.find("{*}trPr/{*}tblHeader") is not None
    return is_marked or (len(rows) > 1 and names[0] and (is_bold or not any(names[1:])))
