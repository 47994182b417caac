"""Mail that quotes other mail. A quotation is kept only if it is the one copy, or is answered in line."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ..records import Document
from .blocks import Piece, assemble


class Message(NamedTuple):
    """What one person wrote. Its pieces still have the lines that they were sent in."""

    name: str
    pieces: list[Piece]
    """Among them what it answers in line, which has the level `ANSWERED`."""
    citation: dict[str, Any]
    quoted_by: dict[str, Any] | None = None
    """The citation of the message that holds this copy. It has an author only if they quote it first-hand."""


ANSWERED = -1


class Thread:
    """The mail of one call to `read`, in whatever order its files come."""

    def __init__(self) -> None:
        self._seen: dict[int, str | None] = {}
        """Who wrote each line and sentence, unless several did."""
        self._originals: dict[int, Message] = {}
        """Each under its longest sentence."""

    def noting(self, found: Iterable[Document | Message]) -> Iterator[Document | Message]:
        """Drops the copies that are known already, so that a mailbox's quotations are never all in memory."""
        for each in found:
            if isinstance(each, Message):
                if each.quoted_by is None:
                    self._note(each)
                    longest = max((s for text in _own_text(each) for s in _sentences(text)), key=len)
                    self._originals.update(dict.fromkeys(_keys([longest]), each))
                elif all(_is_in(text, self._seen) for text in _own_text(each)):
                    continue
            yield each

    def documents(self, found: Iterable[Document | Message]) -> list[Document]:
        documents, last = [], ""
        for each in found:
            if isinstance(each, Document):
                documents.append(each)
                continue
            if each.quoted_by is not None:
                self._note(each := self._unseen(each))
            pieces = [
                self._named(piece)
                for piece, after in pairwise([*each.pieces, Piece("", level=ANSWERED)])
                if piece.level != ANSWERED or after.level != ANSWERED
            ]
            # A reply below the end of the message before needs no reminder.
            answered = [piece for piece in pieces if piece.level == ANSWERED]
            if len(answered) == 1 and _is_in(answered[0].text, set(_all_keys([last]))):
                pieces.remove(answered[0])
            if pieces:
                last = pieces[-1].text
                documents.append(assemble((p._replace(level=0) for p in pieces), each.name, **each.citation))
        return documents

    def _note(self, message: Message) -> None:
        author = message.citation["author"]
        for key in _all_keys(_own_text(message)):
            self._seen[key] = author if self._seen.get(key, author) == author else None

    def _named(self, piece: Piece) -> Piece:
        if piece.speaker or piece.level != ANSWERED:
            return piece
        authors = {self._seen.get(key) for key in _all_keys([piece.text])} - {None}
        return piece._replace(speaker=authors.pop()) if len(authors) == 1 else piece

    def _unseen(self, copy: Message) -> Message:
        pieces = [p for p in copy.pieces if p.level == ANSWERED or not _is_in(p.text, self._seen)]
        if any(piece.level != ANSWERED for piece in pieces):
            for key in _all_keys(_own_text(copy)):
                if (original := self._originals.get(key)) and _may_be_one(copy.citation, original.citation):
                    return _typed_into(copy, original)
        return copy._replace(pieces=pieces)


def _may_be_one(a: dict[str, Any], b: dict[str, Any]) -> bool:
    """A copied header may turn the name round, and has the reader's time zone."""
    first, second = (set(re.findall(r"\w+", each["author"] or "")) for each in (a, b))
    days = abs(a["date"].toordinal() - b["date"].toordinal()) if a["date"] and b["date"] else 0
    return days < 2 and (first <= second or second <= first)


def _typed_into(copy: Message, original: Message) -> Message:
    """What a copy has that its original lacks, which is not the original's author's."""
    known = set(_all_keys(piece.text for piece in original.pieces))
    pieces = []
    for piece in copy.pieces:
        sentences = re.split(r"(?<=[.!?؟])\s+|(?<=。)", piece.text)
        parts = (part for s in sentences for part in ([s] if _is_in(s, known) else s.split("\n")) if part)
        for is_known, run in groupby(parts, lambda part: _is_in(part, known)):
            level = ANSWERED if is_known else piece.level
            pieces.append(piece._replace(text="\n".join(run), level=level))
    # A mail program may also reword a link, or add a footer.
    kept = "".join(piece.text for piece in pieces if piece.level == ANSWERED)
    is_whole = len("".join(kept.split())) >= len("".join("".join(_own_text(original)).split()))
    is_between = any(a.level != ANSWERED == b.level for a, b in pairwise(pieces[1:]))
    cited = copy.quoted_by or {}
    replier = cited["author"] if is_whole and is_between else None
    pieces = [each if each.level == ANSWERED else each._replace(speaker=replier) for each in pieces]
    return Message(copy.name, pieces, cited | {"author": replier})


def _own_text(message: Message) -> list[str]:
    return [piece.text for piece in message.pieces if piece.level != ANSWERED]


def _is_in(text: str, keys: Container[int]) -> bool:
    # A reply may keep only some of the lines, or wrap them anew.
    return all(key in keys for key in _keys(text.split("\n"))) or all(
        key in keys for key in _keys(_sentences(text))
    )


def _all_keys(texts: Iterable[str]) -> list[int]:
    return [key for text in texts for key in _keys(text.split("\n") + _sentences(text))]


def _sentences(text: str) -> list[str]:
    # An HTML message is quoted as plain text with *stars* for emphasis, and its links' addresses.
    return re.split(r"[.!?؟。]", re.sub(r"<(?:https?|mailto):[^<>]*>|[*_]", "", text))


def _keys(texts: list[str]) -> list[int]:
    return [hash(key) for text in texts if (key := "".join(text.split()))]
