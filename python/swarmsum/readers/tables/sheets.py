"""Spreadsheets: every sheet that is not hidden, each as a table."""

import datetime
import re
from io import BytesIO
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree

from ...errors import InputError, import_extra
from ...records import Document
from ..decoding import SIZE_LIMIT, too_large
from ..source import Source
from .grid import ROWS_SAMPLED, layout_of, one_column, records
from .rows import row_documents

# calamine holds the whole rectangle between a sheet's corners, however empty it is.
_MOST_CELLS = 10_000_000
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)(?<!/)>\s*(?:<(?:\w+:)?v>(\d{1,9})<)?")
_PLACE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,9})(\d+)""")


def documents(source: Source) -> list[Document]:
    calamine = import_extra("python_calamine", "files", source.name)
    found, problems = [], []
    with source.archive("XLSX or ODS", calamine.CalamineError, etree.LxmlError) as archive:
        _check_size(archive, source.name)
        workbook = calamine.CalamineWorkbook.from_filelike(BytesIO(source.data))
        shown = [
            each.name
            for each in workbook.sheets_metadata
            if each.visible == calamine.SheetVisibleEnum.Visible
        ]
        for title in shown:
            name = source.name if len(shown) == 1 else f"{source.name}:{title}"
            try:
                found += _sheet_documents(workbook.get_sheet_by_name(title), name, source)
            except InputError as error:
                problems.append(str(error))
    if not found:
        raise InputError("; ".join(problems[:10]) or f"{source.name} has no rows of data: check the export")
    source.skipped += problems
    return found


def _sheet_documents(sheet: Any, name: str, source: Source) -> list[Document]:
    top = sheet.start[0] if sheet.start else 0
    rows = (
        (n, list(map(_shown, row)))
        for n, row in enumerate(sheet.to_python(), top + 1)
        if row.count("") < len(row)
    )
    grid = [(number, cells) for number, cells in rows if any(cells)]
    if not grid:
        return []
    sample = grid[:ROWS_SAMPLED]
    layout = layout_of(sample, source.options) or one_column(sample, source.options)
    return row_documents(name, records(grid, layout._replace(width=len(grid[0][1])), name), source.options)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell).strip()


def _check_size(archive: ZipFile, name: str) -> None:
    """Both formats can say in a few bytes that a cell is far away, or that a long text fills many."""
    parts = [each for each in archive.namelist() if each.lower().endswith((".xml", ".bin"))]
    if any(each.lower() == "xl/workbook.bin" for each in parts):
        raise InputError(f"{name} is in a format that is not read (.xlsb): save it as XLSX")
    shared = b"".join(archive.read(each) for each in parts if each.lower().endswith("sharedstrings.xml"))
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    sizes = [
        _ods_size(archive.open(part)) if part == "content.xml" else _xlsx_size(archive.read(part), lengths)
        for part in parts
    ]
    if sum(cells for cells, _ in sizes) > _MOST_CELLS:
        raise InputError(
            f"{name} spans over the limit of {_MOST_CELLS:,} cells: "
            "delete any stray cells far from the table, or save it as CSV"
        )
    if sum(characters for _, characters in sizes) > SIZE_LIMIT:
        raise too_large(f"{name} unpacks to")


def _xlsx_size(xml: bytes, lengths: dict[int, int]) -> tuple[int, int]:
    """How many cells a sheet spans, and how much shared text they hold."""
    width = height = characters = 0
    for attributes, value in _FILLED_CELL.findall(xml):
        if place := _PLACE.search(attributes):
            column = 0
            for letter in place[1].upper():
                column = 26 * column + letter - ord("A") + 1
            width, height = max(width, column), max(height, int(place[2]))
        if value and (b't="s"' in attributes or b"t='s'" in attributes):
            characters += lengths.get(int(value), 0)
    return width * height, characters


def _ods_size(xml: IO[bytes]) -> tuple[int, int]:
    cells = characters = top = width = height = 0
    for _, element in etree.iterparse(xml, tag=("{*}table-row", "{*}table"), resolve_entities=False):
        if element.tag.endswith("table"):
            cells, top, width, height = cells + width * height, 0, 0, 0
        else:
            rows, left = _repeats(element, "number-rows-repeated"), 0
            top += rows
            for cell in element.iterchildren("*"):
                left += (columns := _repeats(cell, "number-columns-repeated"))
                if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                    width, height = max(width, left), top
                    spaces = sum(_repeats(each, "c") for each in cell.iter("{*}s"))
                    characters += rows * columns * (spaces + sum(map(len, cell.itertext())))
        element.clear()
    return cells, characters


def _repeats(element: Any, attribute: str) -> int:
    return next((abs(int(value)) for key, value in element.items() if key.endswith(f"}}{attribute}")), 1)
