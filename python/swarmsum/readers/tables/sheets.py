"""Spreadsheets: every sheet that is not hidden, each as a table."""

import datetime
import re
from io import BytesIO
from typing import Any

from ...errors import InputError, import_extra
from ...records import Document
from ..archives import opened
from ..source import Source
from . import ods, xlsx
from .columns import SENTENCE_ENDS
from .formatting import Formatting, Sheet
from .grid import ROWS_SAMPLED, TITLE_ROWS_AT_MOST, Grid, Layout, layout_of, one_column, records
from .rows import row_documents

# Model-written: names of a sheet that only introduces the others.
_COVER = re.compile(
    r"(?i)[\W\d_]*((cover|title|front)( ?(sheet|page))?|read ?me|about( this .*)?|info(rmation)?|index"
    r"|intro(duction)?|instructions|(table of )?contents|deckblatt|portada|page de garde|الغلاف|封面|表紙)\W*"
)


def documents(source: Source) -> list[Document]:
    grids = _grids(source)
    samples = {title: grid[:ROWS_SAMPLED] for title, grid in grids.items() if grid}
    layouts = {
        title: layout_of(sample, source.options) or one_column(sample, source.options)
        for title, sample in samples.items()
    }
    tables = [title for title, layout in layouts.items() if _is_table(layout)]
    found, problems = [], []
    for index, (title, layout) in enumerate(layouts.items()):
        name, grid = source.name if len(grids) == 1 else f"{source.name}:{title}", grids[title]
        may_be_cover = (
            tables not in ([], [title]) and not layout.names_the_text and len(grid) <= TITLE_ROWS_AT_MOST
        )
        if may_be_cover and _COVER.fullmatch(title):
            continue
        try:
            if may_be_cover and index == 0 and title not in tables and _opens_with_a_title(grid):
                raise InputError(f"{name} looks like a cover sheet: to have it read, head its column 'text'")
            rows = records(grid, layout._replace(width=len(grid[0][1])), name, source.options)
            found += row_documents(name, rows, source.options)
        except InputError as error:
            problems.append(str(error))
    if not found:
        raise InputError("; ".join(problems[:10]) or f"{source.name} has no rows of data: check the export")
    source.skipped += problems
    return found


def _is_table(layout: Layout) -> bool:
    return layout.names_the_text or (layout.has_header and layout.width > 1)


def _opens_with_a_title(grid: Grid) -> bool:
    title, *others = filter(None, grid[0][1])
    return not others and not title.endswith(SENTENCE_ENDS)


def _grids(source: Source) -> dict[str, Grid]:
    calamine = import_extra("python_calamine", "files", source.name)
    with opened(source, "XLSX or ODS", calamine.CalamineError) as archive:
        if "xl/workbook.bin" in map(str.lower, archive.namelist()):
            raise InputError(f"{source.name} is in a format that is not read (.xlsb): save it as XLSX")
        formatting = Formatting(source.name)
        (ods if "content.xml" in archive.namelist() else xlsx).note_cells(archive, formatting)
        workbook = calamine.CalamineWorkbook.from_filelike(BytesIO(source.data))
        return {
            each.name: _grid(
                formatting.sheets[each.name], workbook.get_sheet_by_name(each.name, load_merged_cells=False)
            )
            for each in workbook.sheets_metadata
            if each.visible == calamine.SheetVisibleEnum.Visible
        }


def _grid(formatting: Sheet, sheet: Any) -> Grid:
    values = sheet.to_python(skip_empty_area=False)
    for (row, column), text in formatting.seen.items():
        if row < len(values) and column < len(values[0]):
            values[row][column] = text
    # A label that is merged down a column, such as a product's name, is each of those rows'.
    header = next((n for n, row in enumerate(values) if len(row) - row.count("") > 1), 0)
    for column, first, last in formatting.merged:
        if header < first < len(values) and column < len(values[0]) and _is_label(values[first][column]):
            for row in range(first + 1, min(last + 1, len(values))):
                if values[row][column] != "":
                    break
                values[row][column] = values[first][column]
    rows = [(n, row) for n, row in enumerate(values, 1) if row.count("") < len(row)]
    left = sheet.start[1] if sheet.start else 0
    shown = [i for i in range(left, len(values[0]) if values else 0) if i not in formatting.hidden_columns]
    return [(n, cells) for n, row in rows if any(cells := [_shown(row[i]) for i in shown])]


def _is_label(cell: object) -> bool:
    return 0 < len(text := str(cell)) < 60 and not text.endswith(SENTENCE_ENDS)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell).strip()
