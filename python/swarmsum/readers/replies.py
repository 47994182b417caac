"""Mail that quotes other mail. A quotation is kept only if it is the one copy of its words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..records import Document
from .blocks import Piece, assemble


class Message(NamedTuple):
    """What one person wrote. Its pieces still have the lines that they were sent in."""

    name: str
    pieces: list[Piece]
    citation: dict[str, Any]
    is_quoted: bool


class Thread:
    """The mail of one call to `read`, in whatever order its files come."""

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def noting(self, found: Iterable[Document | Message]) -> Iterator[Document | Message]:
        """Drops the copies that are known already, so that a mailbox's quotations are never all in memory."""
        for each in found:
            if isinstance(each, Document):
                yield each
            elif not each.is_quoted:
                self._note(each)
                yield each
            elif (rest := self._unseen(each)).pieces:
                yield rest

    def documents(self, found: Iterable[Document | Message]) -> list[Document]:
        documents = []
        for each in found:
            if isinstance(each, Document):
                documents.append(each)
                continue
            if each.is_quoted:
                self._note(each := self._unseen(each))
            if each.pieces:
                spoken = (piece._replace(speaker=each.citation["author"]) for piece in each.pieces)
                documents.append(assemble(spoken, each.name, **each.citation))
        return documents

    def _note(self, message: Message) -> None:
        for piece in message.pieces:
            self._seen.update(_keys(piece.text.split("\n")), _keys(_sentences(piece.text)))

    def _unseen(self, message: Message) -> Message:
        # A reply may keep only some of the lines, or wrap them anew.
        pieces = [
            piece
            for piece in message.pieces
            if not self._seen.issuperset(_keys(piece.text.split("\n")))
            and not self._seen.issuperset(_keys(_sentences(piece.text)))
        ]
        return message._replace(pieces=pieces)


def _sentences(text: str) -> list[str]:
    # An HTML message is quoted as plain text with *stars* for emphasis, and its links' addresses.
    return re.split(r"[.!?؟。]", re.sub(r"<(?:https?|mailto):[^<>]*>|[*_]", "", text))


def _keys(texts: list[str]) -> list[int]:
    return [hash(key) for text in texts if (key := "".join(text.split()))]
