"""What every format says of a source, and the number by which it cites it."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from .names import is_absolute

if TYPE_CHECKING:
    from ..records import Document, Sentence


class Citation(NamedTuple):
    number: int
    document: int
    name: str
    title: str | None = None
    author: str | None = None
    date: datetime.date | None = None
    url: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    """The cells of its row that were asked for."""

    @property
    def iso_date(self) -> str | None:
        return self.date.isoformat() if self.date else None

    @property
    def when(self) -> str | None:
        """Its date for people: to the minute, if it has a time of day."""
        return self.iso_date and self.iso_date[:16].replace("T", " ").removesuffix(" 00:00")

    @property
    def outlet(self) -> str | None:
        """Its author, or else the site that its link leads to."""
        site = re.match(r"\w+://(?:[^/?#]*@)?(?:www\.)?([^/?#]*)", self.url or "")
        return self.author or (site[1] if site else None)

    def to_dict(self) -> dict[str, Any]:
        fields = self._asdict() | {"date": self.iso_date, "columns": dict(self.columns)}
        return fields if self.columns else {name: fields[name] for name in self._fields[:-1]}


class Citations(dict[int, Citation]):
    """Sources by their index among `documents`, numbered from 1 in the order in which they are added."""

    def __init__(
        self, documents: Sequence[Document], quoted: Iterable[Sentence], columns: Sequence[str] = ()
    ) -> None:
        self._documents, self._columns = documents, columns
        self._senders: dict[int, str] = {}
        """Who sent each source that is a message, such as a mail or a chat's row."""
        self._zones: set[datetime.timedelta] = set()
        for sentence in quoted:
            self.add(sentence.document, sentence.source)

    def add(self, index: int, name: str | None = None) -> None:
        if index in self:
            return
        # A summary may have been parted from its documents.
        if index >= len(self._documents):
            self[index] = Citation(len(self) + 1, index, source_name(name, index))
            return
        document = self._documents[index]
        cells = document.metadata or {}
        self[index] = Citation(
            len(self) + 1,
            index,
            source_name(document.name, index),
            _title(document.title),
            document.author or None,
            document.date if isinstance(document.date, datetime.date) else None,
            _link(document.url),
            tuple((key, str(cells[key])) for key in self._columns if cells.get(key) not in (None, "")),
        )
        speakers = {block.speaker for block in document.blocks or ()}
        # A reply may also hold the words that it answers, which were said at another time.
        sender = next(iter(speakers)) if len(speakers) == 1 else document.author
        if sender and sender in speakers:
            self._senders[index] = sender
            if (
                isinstance(date := document.date, datetime.datetime)
                and (zone := date.utcoffset()) is not None
            ):
                self._zones.add(zone)

    def timed(self, sentence: Sentence) -> Sentence:
        """`sentence`, with its message's time if it has none of its own."""
        if sentence.time or not sentence.speaker or sentence.speaker != self._senders.get(sentence.document):
            return sentence
        sent = self[sentence.document].date
        # Without their zones, the times of a thread would seem to run backwards.
        if len(self._zones) > 1 and isinstance(sent, datetime.datetime):
            return replace(sentence, time=sent.isoformat(" ", "minutes"))
        return replace(sentence, time=self[sentence.document].when)

    def to_list(self) -> list[dict[str, Any]]:
        return [citation.to_dict() for citation in self.values()]


def with_disputed(sentences: Sequence[Sentence]) -> list[Sentence]:
    """All that is quoted: the sentences, and then those that dispute their figures."""
    return [*sentences, *(other for sentence in sentences for other in sentence.disputed)]


def place(sentence: Sentence, page: str = "p.") -> list[str]:
    """Where a sentence is in its source, and who said it if its line does not tell."""
    number = None if sentence.page is None else f"{page} {sentence.page}"
    return [part for part in (said_by(sentence), number, sentence.time) if part]


def said_by(sentence: Sentence) -> str | None:
    """Its speaker, unless its line opens with the name."""
    return sentence.speaker if sentence.kind in ("code", "row") else None


def source_name(name: str | None, index: int) -> str:
    return str(name or f"Document {index + 1}")


def _title(title: str | None) -> str | None:
    # Printing to PDF often leaves the path of the original file as the title.
    return None if not title or (is_absolute(title) and re.search(r"\.\w{2,5}$", title)) else title


def _link(url: str | None) -> str | None:
    """Any other scheme would run a script or name a local file."""
    url = (url or "").strip()
    return url if re.match(r"https?://[^\s/]", url, re.IGNORECASE | re.ASCII) else None
