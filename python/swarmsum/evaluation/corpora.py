"""Corpora of topics, and other systems' stored summaries of them."""

import json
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


def load_corpus(corpus: Corpus, *, encoding: str | None = None) -> list[Topic]:
    """The topics in a JSON Lines file, in a folder with a folder for each, or in a list of records."""
    records: Iterable[tuple[str, object]]
    if isinstance(corpus, str | PathLike):
        records = _folders(Path(corpus), encoding) if Path(corpus).is_dir() else _json_lines(corpus, encoding)
    elif isinstance(corpus, Iterable) and not isinstance(corpus, Mapping | bytes):
        records = ((f"topic {number}", record) for number, record in enumerate(corpus, 1))
    else:
        raise InputError(f"a corpus is a path or a list of topics, not {type(corpus).__name__}")
    topics = [_topic(record, place, str(number)) for number, (place, record) in enumerate(records, 1)]
    if not topics:
        raise InputError(
            "the corpus has no topics: give a JSON Lines file, or a folder with a folder per topic"
        )
    [(name, count)] = Counter(topic.id for topic in topics).most_common(1)
    if count > 1:
        raise InputError(f"{count} topics have the id {name!r}: give each its own")
    return topics


def load_systems(path: StrPath, *, encoding: str | None = None) -> dict[str, dict[str, str]]:
    """Each system's summary of each topic.

    They are read from JSON Lines with `system`, `id` and `summary`, or from files at SYSTEM/TOPIC.txt.
    """
    systems: dict[str, dict[str, str]] = {}
    entries = _stored_files(Path(path), encoding) if Path(path).is_dir() else _stored_lines(path, encoding)
    for system, topic, summary in entries:
        if topic in systems.setdefault(system, {}):
            raise InputError(f"{display_name(path)} has two summaries of {topic!r} by {system!r}: keep one")
        systems[system][topic] = summary
    if not systems:
        raise InputError(f"{display_name(path)} holds no summaries: check the path")
    return systems


def _stored_files(folder: Path, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    for file in files_in(folder):
        system = (
            folder.resolve().name if file.parent == folder else file.parent.relative_to(folder).as_posix()
        )
        yield system, file.name.removesuffix(".txt"), read_text(file, encoding)


def _stored_lines(path: StrPath, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    for place, record in _json_lines(path, encoding):
        fields = _Fields(record, place)
        system = fields.get("system", str, int, default=Path(path).stem)
        yield str(system), str(fields.need("id", str, int)), fields.need("summary", str)


def _json_lines(path: StrPath, encoding: str | None) -> Iterator[tuple[str, object]]:
    # Not splitlines, which also splits at characters that JSON allows inside a string.
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        place = f"{display_name(path)}, line {number}"
        try:
            if line.strip():
                yield place, json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} is not JSON ({error}): put one whole object on each line") from error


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
    fields = _Fields(record, place)
    if (words := fields.get("words", int)) is not None and words < 1:
        raise InputError(f"{place}: 'words' must be at least 1, not {words}")
    documents = [part for each in fields.texts("documents") for part in _records_in(each)]
    if not documents:
        raise InputError(f"{place} has no 'documents': a topic needs at least one")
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


class _Fields:
    """A record's values, each checked for its type."""

    def __init__(self, record: object, place: str) -> None:
        if not isinstance(record, Mapping):
            raise InputError(f"{place} must be an object with named fields, not {type(record).__name__}")
        self._record, self._place = record, place

    def get(self, name: str, *types: type, default: object = None) -> Any:
        value = self._record.get(name)
        if value is None:
            return default
        if not isinstance(value, types) or isinstance(value, bool):
            raise InputError(
                f"{self._place}: {name!r} must be {types[0].__name__}, not {type(value).__name__}"
            )
        return value

    def need(self, name: str, *types: type) -> Any:
        if (value := self.get(name, *types)) is None:
            raise InputError(f"{self._place} has no {name!r}: add it")
        return value

    def texts(self, name: str) -> list[Document]:
        value = self.get(name, list, tuple, str, default=())
        items = [value] if isinstance(value, str) else value
        if not all(isinstance(item, str | Document) for item in items):
            raise InputError(f"{self._place}: each of {name!r} must be a string")
        return [Document(item) if isinstance(item, str) else item for item in items]
