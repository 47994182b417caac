"""Corpora of topics."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import InputError
from ..readers.decoding import StrPath, display_name, read_text
from ..readers.folders import files_in
from ..records import Document
from . import sgml
from .fields import Fields, json_lines, renamed, rows_of

_REFERENCES = "references"
_QUERY = "query.txt"


@dataclass(frozen=True, slots=True, kw_only=True)
class Topic:
    """Documents to summarize together, and people's summaries of them."""

    id: str
    language: str | None = None
    documents: tuple[Document, ...]
    references: tuple[str, ...] = ()
    words: int | None = None
    """The budget."""
    query: str | None = None
    answers: tuple[str, ...] = ()
    supporting: tuple[str, ...] = ()
    """Sentences of the documents that help to answer the query."""


Corpus: TypeAlias = StrPath | Iterable[Topic | Mapping[str, Any]]


def load_corpus(
    corpus: Corpus, *, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> list[Topic]:
    """The topics in a JSON Lines file, a folder with a folder for each, a data frame or a list of records.

    `columns` says where the records hold a field, as in {"documents": "article", "references": "abstract"}.
    """
    columns = {} if columns is None else columns
    if not isinstance(columns, Mapping) or not columns.keys() <= set(Topic.__slots__):
        raise InputError(
            f"columns must map some of {', '.join(Topic.__slots__)} to your own names, not {columns!r}"
        )
    topics = [
        _topic(renamed(record, place, columns), place, str(number))
        for number, (place, record) in enumerate(_records(corpus, encoding), 1)
    ]
    if not topics:
        raise InputError(
            "the corpus has no topics: give a JSON Lines file, or a folder with a folder per topic"
        )
    [(name, count)] = Counter(topic.id for topic in topics).most_common(1)
    if count > 1:
        raise InputError(f"{count} topics have the id {name!r}: give each its own")
    return topics


def _records(corpus: Corpus, encoding: str | None) -> Iterable[tuple[str, object]]:
    if isinstance(corpus, str | PathLike):
        if Path(corpus).is_dir():
            return _folders(Path(corpus), encoding)
        return json_lines(read_text(corpus, encoding), corpus)
    if isinstance(rows := rows_of(corpus), Iterable) and not isinstance(rows, Mapping | bytes):
        return ((f"topic {number}", record) for number, record in enumerate(rows, 1))
    raise InputError(f"a corpus is a path or a list of topics, or a data frame, not {type(corpus).__name__}")


def _folders(corpus: Path, encoding: str | None) -> Iterator[tuple[str, object]]:
    """Files beside the topics' folders, such as a README, are not part of the corpus."""
    topics: dict[str, dict[str, Any]] = {}
    for file in files_in(corpus):
        name, *within = file.relative_to(corpus).parts
        if not within:
            continue
        topic = topics.setdefault(name, {"id": name, "documents": [], "references": []})
        if within[0].lower() == _REFERENCES:
            topic["references"].append(read_text(file, encoding))
        elif within == [_QUERY]:
            topic["query"] = read_text(file, encoding).strip()
        else:
            # Not by its suffix: DUC's files have names such as AP880911-0016 and LA010189-0001.S.
            topic["documents"].append(Document(read_text(file, encoding), display_name(file)))
    return ((display_name(corpus / name), topic) for name, topic in topics.items())


def _topic(record: object, place: str, default_id: str) -> Topic:
    if isinstance(record, Topic):
        return record
    fields = Fields(record, place)
    if (words := fields.get("words", int)) is not None and words < 1:
        raise InputError(f"{place}: 'words' must be at least 1, not {words}")
    documents = [part for each in fields.texts("documents") for part in _records_in(each)]
    if not documents:
        raise InputError(
            f"{place} has no 'documents': add one, or say with columns which field holds them "
            f"(it has {fields.names:.200})"
        )
    if len(titles := fields.texts("titles")) == len(documents):
        documents = [
            replace(each, title=title.text or None) for each, title in zip(documents, titles, strict=True)
        ]
    return Topic(
        id=str(fields.get("id", str, int, default=default_id)),
        language=fields.get("language", str),
        documents=tuple(documents),
        references=tuple(part.text for each in fields.texts("references") for part in _records_in(each)),
        words=words,
        query=fields.get("query", str) or None,
        answers=tuple(each.text for each in fields.texts("answers")),
        supporting=tuple(each.text for each in fields.texts("supporting")),
    )


def _records_in(document: Document) -> list[Document]:
    return sgml.documents_in(document.text, document.name) if sgml.is_sgml(document.text) else [document]
