"""Excel's hidden rows and columns, its fonts and its number formats."""

import re
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias
from zipfile import ZipFile

from ..archives import attributes, parsed, related, streamed
from ..blocks import GAP
from ..colours import WHITE, blends_in, colour
from .formatting import LAST_COLUMN, Font, Formatting, percentage, seen_text

_Runs: TypeAlias = list[tuple[str, Font | None]]
"""A text's parts. One without a font has its cell's."""

_WORKBOOK = "xl/workbook.xml"
_MERGED = re.compile(r"([A-Z]+)(\d+):[A-Z]+(\d+)")
_CONTROL_CODE = re.compile(r"_x(00[\dA-F]{2})_")
# A number format's sections are for numbers above, below and at zero, and for text.
_EMPTY_FORMAT = re.compile(r'[ "]*(;[ "]*){3}')
_YES = ("1", "true")


class _Style(NamedTuple):
    font: Font = Font()
    on_white: bool = True
    number_format: str = ""


_PLAIN = _Style()


def note_cells(archive: ZipFile, formatting: Formatting) -> None:
    parts = related(archive, _WORKBOOK)
    styles = _cell_styles(archive, parts.get("styles"))
    shared = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
    strings = [_string(each) for part in shared for each in streamed(archive, part, "si")]
    for sheet in map(attributes, parsed(archive, _WORKBOOK).iter("{*}sheet")):
        if sheet.get("state", "visible") == "visible":
            _note_sheet(archive, parts[sheet["id"]], styles, strings, formatting)
            formatting.end_sheet(sheet["name"])


def _note_sheet(
    archive: ZipFile,
    part: str,
    styles: dict[str, _Style],
    strings: list[tuple[int, _Runs]],
    formatting: Formatting,
) -> None:
    row = -1
    for element in streamed(archive, part, "col", "row", "mergeCell"):
        if span := _MERGED.fullmatch(element.get("ref", "")):
            formatting.open.merged.append((_column(span[1]), int(span[2]) - 1, int(span[3]) - 1))
            continue
        is_hidden = element.get("hidden") in _YES
        if element.tag.endswith("col"):
            if is_hidden:
                first, last = (int(element.get(edge, 1)) for edge in ("min", "max"))
                formatting.open.hidden_columns.update(range(max(first, 1) - 1, min(last, LAST_COLUMN)))
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element.iterchildren("{*}c"):
            letters = (place := cell.get("r", "")).rstrip("0123456789")
            row, column = (int(place[len(letters) :]) - 1, _column(letters)) if place else (row, column + 1)
            if not len(cell):
                continue
            kind, value = cell.get("t"), cell[-1]
            is_shared = kind == "s" and value.text
            length, runs = (
                strings[int(value.text)] if is_shared else _string(value) if len(value) else (0, [])
            )
            font, on_white, number_format = styles.get(cell.get("s", "0"), _PLAIN)
            seen = None
            if is_hidden or _EMPTY_FORMAT.fullmatch(number_format) or not (runs or font.is_seen(on_white)):
                seen = ""
            elif kind != "str" and cell[0].tag.endswith("}f") and not cell.findtext("{*}v"):
                # A formula that no spreadsheet has worked out yet.
                seen = GAP
            elif kind in (None, "n") and number_format.endswith(("0%", "#%")) and value.text:
                seen = percentage(value.text)
            elif runs:
                seen = seen_text(((text, own or font) for text, own in runs), on_white)
            formatting.note(row, column, length, seen)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters.upper()[:9][::-1])) - 1


def _string(element: Any) -> tuple[int, _Runs]:
    """Its length, and its runs if it has any."""
    if len(element) == 1 and element[0].tag.endswith("}t"):
        return len(element[0].text or ""), []
    runs: _Runs = []
    for run in element.iterchildren("{*}r", "{*}t"):
        text = _CONTROL_CODE.sub(lambda code: chr(int(code[1], 16)), run.findtext("{*}t", run.text or ""))
        runs.append((text, None if (own := run.find("{*}rPr")) is None else _font(own)))
    return sum(len(text) for text in element.itertext()), runs


def _cell_styles(archive: ZipFile, part: str | None) -> dict[str, _Style]:
    styles = parsed(archive, part)
    fonts = {str(number): _font(each) for number, each in enumerate(styles.iterfind("{*}fonts/{*}font"))}
    formats = {"9": "0%", "10": "0.00%"}
    formats |= {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    # A table's style or a condition may fill any cell.
    is_bare = styles.find("{*}dxfs/*/{*}fill") is None and not any("ables/" in n for n in archive.namelist())
    return {
        str(number): _Style(
            fonts.get(each.get("fontId"), Font()),
            is_bare and each.get("fillId", "0") == "0",
            formats.get(each.get("numFmtId"), ""),
        )
        for number, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _font(element: Any) -> Font:
    given = {child.tag.rpartition("}")[2]: dict(child.attrib) for child in element}
    ink = given.get("color", {})
    return Font(
        "strike" in given and given["strike"].get("val", "1") in _YES,
        ink in ({"theme": "0"}, {"indexed": "9"}) or blends_in(colour(ink.get("rgb", "")[-6:]), WHITE),
        {"superscript": 1, "subscript": -1}.get(given.get("vertAlign", {}).get("val", ""), 0),
    )
