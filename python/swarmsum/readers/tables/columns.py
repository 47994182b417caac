"""What a table's columns hold, by their names and their cells."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from ...errors import InputError
from .cells import cell_text

Rows: TypeAlias = Mapping[str, Mapping[str, Any]]
"""Each row's cells by column, under the number that a user would find it by."""

# Model-written: the last word of a column's name, where that suggests a text, and other usual names.
_TEXT_NAMES = {
    *("text", "body", "content", "review", "comment", "feedback", "message", "article", "document"),
    *("sentence", "passage", "transcript", "tweet"),
    *("نص", "محتوى", "مراجعة", "تعليق", "مقال", "رسالة"),
}
CITED_NAMES = {
    "title": ("title", "headline", "subject", "review title", "article title", "العنوان"),
    "author": ("outlet", "publication", "publisher", "author", "authors", "byline", "الكاتب", "المصدر"),
    "date": (
        *("date", "published", "published at", "published date", "publish date"),
        *("publication date", "pub date", "creation date", "review creation date"),
        *("review date", "date published", "created", "created at", "datetime", "timestamp", "ts"),
        "التاريخ",
    ),
    "url": ("html url", "url", "link", "permalink", "source url", "الرابط"),
}
_OTHER_NAMES = {
    *("id", "name", "product", "rating", "stars", "score", "category", "description", "summary", "answer"),
    *("response", "question", "notes", "label", "type", "status", "user", "customer", "speaker", "source"),
    *("opinion", "remarks", "reason", "suggestion", "suggestions", "answers", "responses", "note", "quote"),
    *("abstract", "story", "post", "complaint", "details"),
    *("kommentar", "bewertung", "antwort", "texte", "avis"),
    *("commentaire", "texto", "comentario", "commento", "testo", "tekst", "текст", "отзыв", "комментарий"),
    *(name for names in CITED_NAMES.values() for name in names),
}
SENTENCE_ENDS = (".", "!", "?", "؟", "。")
# Unless its name says so, a column is the text only if it has this many times the words of any other.
_CLEAR_LEAD = 3
_ROWS_SAMPLED = 10_000
_COLUMNS_LISTED = 40
# Each ideograph, kana or Thai letter counts as a word, since those scripts have no spaces.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_][^\s\u3040-\u9fff]*")
_LETTERS = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def find_column(wanted: str, columns: Collection[str], where: str) -> str:
    """The one of `columns` that `wanted` names, whatever its case."""
    if wanted in columns:
        return wanted
    for column in columns:
        if folded(column) == folded(wanted):
            return column
    # Without a header, the columns are numbered.
    remedy = "; if its first row names them, give --header (header=True in Python)" if "1" in columns else ""
    raise InputError(f"{where} has no column {wanted!r}: choose from {listed(columns)}{remedy}")


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def spelt_out(name: str) -> str:
    """`publishedAt` as "published at"."""
    return folded(_CAMEL_HUMP.sub(" ", name))


def is_wanted(name: str, column: str | None) -> bool:
    """Whether `name` is the column that was asked for or, if none was, suggests a text."""
    return len(name) < 1000 and (_suggests_text(name) if column is None else folded(name) == folded(column))


def is_known_name(name: str) -> bool:
    return len(name) < 30 and spelt_out(name) in _OTHER_NAMES


@lru_cache(maxsize=256)
def _suggests_text(name: str) -> bool:
    """True of `Review`, `review_body` and `reviewText`, but not of `review_id`."""
    words = _LETTERS.findall(spelt_out(name))
    return 0 < len(words) <= 3 and words[-1].removesuffix("s").removeprefix("ال") in _TEXT_NAMES


def text_column(name: str, rows: Rows, columns: list[str]) -> str:
    named = [column for column in columns if _suggests_text(column)]
    if len(named) == 1 and any(prose_length([cell_text(row.get(named[0]))]) for row in rows.values()):
        return named[0]
    # Records that were gathered from several places may each have one of several names for it.
    if len(named) > 1 and all(len(row.keys() & named) <= 1 for row in rows.values()):
        return named[0]
    cells: dict[str, set[str]] = {column: set() for column in columns}
    for row in islice(rows.values(), 0, None, len(rows) // _ROWS_SAMPLED + 1):
        for column, cell in row.items():
            cells[column].add(cell_text(cell))
    prose = {column: prose_length(cells[column]) for column in columns}
    candidates = [column for column in named if prose[column]]
    if not candidates:
        candidates = [column for column in columns if prose[column]] or named or columns
    best, *others = sorted(candidates, key=lambda column: -prose[column])
    # A lone field without a sentence, such as a key or a token, is not a text.
    is_clear = (
        prose[best] >= _CLEAR_LEAD * max(prose[others[0]], 1)
        if others
        else bool(prose[best] or named or len(rows) > 1)
    )
    # A text column that was left empty is no reason to summarize the titles.
    if is_clear and (not named or best in named or any(any(cells[column]) for column in named)):
        return best
    raise InputError(
        f"which column of {name} holds the text? Give --column (column= in Python) one of {listed(columns)}"
    )


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def prose_length(cells: Iterable[str]) -> int:
    """The words in those cells that have three or more, as names, dates and addresses seldom do."""
    return sum(
        count for cell in cells if (count := word_count(cell)) >= 3 and not cell.startswith("-----BEGIN")
    )


def is_prose(text: str) -> bool:
    """A sentence, or more words than a name has."""
    return prose_length([text]) > (0 if text.endswith(SENTENCE_ENDS) else 5)


def listed(names: Collection[str]) -> str:
    shown = ", ".join(f"{name!r:.80}" for name in islice(names, _COLUMNS_LISTED))
    return shown + (", ..." if len(names) > _COLUMNS_LISTED else "")
