"""What a spreadsheet's formatting does to its text. calamine gives only the values."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import InputError
from ..decoding import SIZE_LIMIT, too_large
from ..notation import lowered, raised

# calamine holds the whole rectangle between a sheet's corners, however empty it is.
_MOST_CELLS = 10_000_000
LAST_COLUMN = 16_384


class Font(NamedTuple):
    is_struck: bool = False
    is_white: bool = False
    shift: int = 0
    """Above zero for an exponent, and below for a subscript."""

    def is_seen(self, on_white: bool) -> bool:
        return not (self.is_struck or (self.is_white and on_white))


def seen_text(runs: Iterable[tuple[str, Font]], on_white: bool) -> str:
    """The text of a cell whose parts have fonts of their own."""
    parts = [""]
    for text, font in runs:
        if text and font.is_seen(on_white):
            parts.append(raised(text, parts[-1]) if font.shift > 0 else lowered(text) if font.shift else text)
    return "".join(parts)


def percentage(fraction: str) -> str:
    """A spreadsheet stores an answer or a title of "100%" as 1."""
    return f"{100 * float(fraction):.13g}%"


@dataclass
class Sheet:
    seen: dict[tuple[int, int], str] = field(default_factory=dict)
    """The text of each cell that does not look as its value reads, by its row and column from 0."""
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The column, and the first and last rows, of each cell that was merged downwards."""
    height: int = 0
    width: int = 0


class Formatting:
    """A workbook's sheets, as their cells are noted one by one.

    Both formats can say in a few bytes that a cell is far away, or that a long text fills many. So the
    workbook's size is checked here too, before calamine loads it.
    """

    def __init__(self, name: str) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.open = Sheet()
        self._name = name
        self._cells = self._characters = 0

    def note(
        self, row: int, column: int, length: int, seen: str | None, rows: int = 1, columns: int = 1
    ) -> None:
        """A filled cell, or a rectangle of equal ones, with its `seen` text if that is not its value."""
        sheet = self.open
        if row + rows > sheet.height or column + columns > sheet.width:
            sheet.height, sheet.width = max(sheet.height, row + rows), max(sheet.width, column + columns)
            if self._cells + sheet.height * sheet.width > _MOST_CELLS:
                raise InputError(
                    f"{self._name} spans over the limit of {_MOST_CELLS:,} cells: "
                    "delete any stray cells far from the table, or save it as CSV"
                )
        self._characters += rows * columns * length
        if self._characters > SIZE_LIMIT:
            raise too_large(f"{self._name} unpacks to")
        if seen is not None:
            sheet.seen.update(((row + i, column + j), seen) for i in range(rows) for j in range(columns))

    def end_sheet(self, title: str) -> None:
        self._cells += self.open.height * self.open.width
        self.sheets[title], self.open = self.open, Sheet()
