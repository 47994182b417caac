"""Quotations and their sources as the rows of a CSV file."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import TYPE_CHECKING, TypeAlias

from .citations import Citation, Citations
from .escape import csv_cell

if TYPE_CHECKING:
    from ..records import Sentence

Row: TypeAlias = dict[str, str | float | None]

SENTENCE_COLUMNS = ("text", "source", "document", "start", "end")


def sentence_row(sentence: Sentence, cited: Citations, **own: str | float | None) -> Row:
    citation = cited[sentence.document]
    cells = (sentence.line, sentence.source, sentence.document, sentence.start, sentence.end)
    row: Row = own | dict(zip(SENTENCE_COLUMNS, cells, strict=True))
    row |= {"speaker": sentence.speaker, "time": cited.timed(sentence).time, "page": sentence.page}
    row |= {"relevance": sentence.relevance, "support": len(sentence.support) or None}
    row["disputed"] = "\n".join(f"{s.line} ({cited[s.document].name})" for s in sentence.disputed) or None
    return _with_source(row, citation)


def source_row(citation: Citation, **own: str | float | None) -> Row:
    return _with_source(own | {"source": citation.name, "document": citation.document}, citation)


def _with_source(row: Row, citation: Citation) -> Row:
    row |= {"author": citation.author, "date": citation.iso_date}
    row |= {"title": citation.title, "url": citation.url}
    taken = {*row, *SENTENCE_COLUMNS, "group"}
    return row | {f"{name} (source)" if name in taken else name: cell for name, cell in citation.columns}


def to_csv(columns: Sequence[str], rows: Sequence[Row]) -> str:
    """`columns`, and after them each other column that some row fills."""
    filled = {name for row in rows for name, cell in row.items() if cell is not None}
    names = list(dict.fromkeys([*columns, *(name for row in rows for name in row if name in filled)]))
    return csv_table([names, *([row.get(name) for name in names] for row in rows)]) + "\n"


def csv_table(rows: Iterable[Sequence[str | float | None]]) -> str:
    output = StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        [csv_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return output.getvalue().removesuffix("\n")
