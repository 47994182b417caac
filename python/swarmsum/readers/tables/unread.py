"""Warnings of prose that stands in other columns than the one that is read."""

import warnings
from collections import Counter, defaultdict
from itertools import islice

from ..source import Options
from .columns import CITED_NAMES, SENTENCE_ENDS, Rows, is_prose, listed, prose_length, spelt_out

_ROWS_SAMPLED = 50
_REMEDY = "choose a column with --column (column= in Python)"
# These say again what the text says, or tell of its author or its subject.
_ABOUT_THE_TEXT = {
    "summary",
    "abstract",
    "description",
    "excerpt",
    "snippet",
    "highlights",
    "bio",
    "headline",
}


def warn_of_unread_text(name: str, rows: Rows, empty: list[str], column: str, options: Options) -> None:
    """`empty` has the rows without a text in `column`."""
    titles = {*CITED_NAMES["title"], spelt_out(options.title_column or "")}
    if lost := _only_texts(rows, empty, column, titles):
        numbers = ", ".join(islice(lost, 10)) + ", ..." * (len(lost) > 10)
        under = listed(dict.fromkeys(lost.values()))
        warnings.warn(
            f"{name} has no {column!r} in row {numbers}, whose text under {under} was not read: "
            f"move it, or {_REMEDY}",
            stacklevel=1,
        )
    elif others := _prose_columns(rows, column, titles | _ABOUT_THE_TEXT):
        warnings.warn(
            f"{name} also has text under {listed(others)}, but only {column!r} was read: {_REMEDY}",
            stacklevel=1,
        )


def _only_texts(rows: Rows, empty: list[str], column: str, titles: set[str]) -> dict[str, str]:
    """Where each of those rows has prose or a title. A product's name, which recurs, is none."""
    found = [
        (number, key, cell)
        for number in empty
        for key, cell in rows[number].items()
        if key != column
        and isinstance(cell, str)
        and (prose_length([cell]) if spelt_out(key.split(".")[-1]) in titles else is_prose(cell))
    ]
    keys = {key for _, key, _ in found}
    cells = (cell for row in rows.values() for key, cell in row.items() if key in keys) if keys else ()
    counts = Counter(cell for cell in cells if type(cell) is str)
    return {number: key for number, key, text in found if counts[text] < 2}


def _prose_columns(rows: Rows, column: str, exempt: set[str]) -> list[str]:
    """Those whose cells are mostly sentences, each unlike the others and unlike its row's text."""
    filled: Counter[str] = Counter()
    sentences: dict[str, set[str]] = defaultdict(set)
    for row in islice(rows.values(), 0, None, len(rows) // _ROWS_SAMPLED + 1):
        text = str(row.get(column))
        # A record without the column is read by another name.
        for key, cell in row.items() if column in row else ():
            if type(cell) is str and " " in cell:
                filled[key] += 1
                is_sentence = (cell.endswith(SENTENCE_ENDS) and cell[0] != "<") or cell.count(" ") > 11
                if is_sentence and cell[:20] not in text and is_prose(cell) and not cell.istitle():
                    sentences[key].add(cell)
    found = (key for key, own in sentences.items() if 2 * len(own) > filled[key])
    return [
        key
        for key in found
        if exempt.isdisjoint([spelt_out(key), *spelt_out(key.replace(".", " ")).split()[-1:]])
    ]
