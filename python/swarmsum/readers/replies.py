"""Mail that quotes other mail. A quotation is kept only if it is the one copy, or is answered in line."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ..records import Document
from .blocks import Piece, assemble

# The levels of the pieces that are not plainly the message: what it answers in line, its signature, and what
# stands below that, which is part of the signature if other messages have it there too.
ANSWERED, SIGNATURE, AFTERWORD = -1, -2, -3
_NOT_OWN = (ANSWERED, SIGNATURE)

# A copy may have other bullets, dashes, quotation marks and emphasis, and its links' addresses.
_LINK = re.compile(r"[<\[](?:https?|mailto|tel|cid|image):[^<>\[\]]*[>\]]")
_ENDS = bytes.maketrans(b"!?", b"..")
_ASCII_SIGNS = b" \t\"'*-_`|[]"
_OTHER_SIGNS = re.compile("[\xa0\xad«·»\u061c\u2000-\u202f\u2066-\u2069\u3000\ufeff]")
_COMMONPLACE = 60
"""Two people may well write the same text, if it has fewer characters."""
_AUTHORS_KEPT = 8


class Message(NamedTuple):
    """What one person wrote. Its pieces still have the lines that they were sent in."""

    name: str
    pieces: list[Piece]
    citation: dict[str, Any]
    typed: Sequence[tuple[str, list[Piece]]] = ()
    """What it seems to have typed into a quotation, each after its first line with the tag."""
    quoted_by: dict[str, Any] | None = None
    """The citation of the message that holds this copy. It has an author only if they quote it first-hand."""
    hides_answers: bool = False
    """Whether some of this copy's words are known to be the replier's, but not which."""


class Thread:
    """The mail of one call to `read`, in whatever order its files come."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[str | None, ...]] = {}
        """Who wrote each line and sentence."""
        self._originals: dict[int, Message] = {}
        """Each under its longest sentence."""
        self._afterwords: Counter[str] = Counter()

    def noting(self, found: Iterable[Document | Message]) -> Iterator[Document | Message]:
        """Drops the copies that are known already, so that a mailbox's quotations are never all in memory."""
        for each in found:
            if isinstance(each, Message):
                if each.quoted_by is None:
                    self._note(each)
                    sentences = (each for text in _own_text(each.pieces) for each in _plain(text).split(b"."))
                    key = hash(max(sentences, key=len, default=b"").replace(b"\n", b""))
                    # A mailbox may hold the same message twice.
                    if key not in self._originals:
                        self._afterwords.update({p.text for p in each.pieces if p.level == AFTERWORD})
                    self._originals[key] = each
                elif not each.typed and self._known(each).issuperset(_own_text(each.pieces)):
                    continue
            yield each

    def documents(self, found: Iterable[Document | Message]) -> list[Document]:
        documents, last = [], ""
        for each in [self._with_typed(each) if isinstance(each, Message) else each for each in found]:
            if isinstance(each, Document):
                documents.append(each)
                continue
            if each.quoted_by is not None:
                self._note(each := self._unseen(each))
            recurring = {p for p in each.pieces if p.level == AFTERWORD and self._afterwords[p.text] > 1}
            kept = [p for p in each.pieces if p.level != SIGNATURE and p not in recurring]
            followed = pairwise([*kept, Piece("", level=ANSWERED)])
            pieces = [self._named(p) for p, after in followed if not p.level == after.level == ANSWERED]
            # A reply below the end of the message before needs no reminder.
            answered = [piece for piece in pieces if piece.level == ANSWERED]
            if len(answered) == 1 and _is_in(answered[0].text, set(_all_keys([last]))):
                pieces.remove(answered[0])
            if pieces:
                last = pieces[-1].text
                unlevelled = (piece._replace(level=0) if piece.level else piece for piece in pieces)
                documents.append(assemble(unlevelled, each.name, **each.citation))
        return documents

    def _with_typed(self, message: Message) -> Message:
        # The original may have had that line itself, to address the replier.
        if typed := [p for line, pieces in message.typed if not _is_in(line, self._seen) for p in pieces]:
            message = message._replace(pieces=message.pieces + typed)
            if message.quoted_by is None:
                self._note(message)
        return message

    def _note(self, message: Message) -> None:
        for speaker, pieces in groupby(message.pieces, lambda piece: (piece.speaker,)):
            for key in _all_keys(piece.text for piece in pieces if piece.level != ANSWERED):
                if speaker[0] not in (authors := self._seen.setdefault(key, speaker)):
                    self._seen[key] = (speaker + authors)[:_AUTHORS_KEPT]

    def _named(self, piece: Piece) -> Piece:
        if piece.speaker or piece.level != ANSWERED:
            return piece
        writers = (self._seen.get(key, ()) for key in _all_keys([piece.text]))
        authors = {each[0] for each in writers if len(each) == 1}
        is_sure = len(authors) == 1 and _is_in(piece.text, self._seen)
        return piece._replace(speaker=authors.pop()) if is_sure else piece

    def _known(self, copy: Message) -> set[str]:
        """Those of its texts that are elsewhere. One person's "I approve." is not another's."""
        known = {text for text in _own_text(copy.pieces) if _is_in(text, self._seen)}
        author = copy.citation["date"] and copy.citation["author"]
        if any(len(text) > _COMMONPLACE and _all_keys([text]) for text in known):
            return known
        writers = (each for key in _all_keys(known) for each in self._seen.get(key, ()))
        return known if any(_may_be_one_person(author, each) for each in writers) else set()

    def _unseen(self, copy: Message) -> Message:
        known = self._known(copy)
        pieces = [piece for piece in copy.pieces if piece.level == ANSWERED or piece.text not in known]
        if _own_text(pieces):
            for key in _all_keys(_own_text(copy.pieces)):
                if (original := self._originals.get(key)) and _may_be_one(copy.citation, original.citation):
                    return _typed_into(copy, original)
        # The citation must not name its sender either, beside words that may be a replier's.
        author = copy.citation["author"] if all(each.speaker or each.level for each in pieces) else None
        return copy._replace(pieces=pieces, citation=copy.citation | {"author": author})


def _may_be_one(a: dict[str, Any], b: dict[str, Any]) -> bool:
    """A copied header has the reader's time zone."""
    days = abs(a["date"].toordinal() - b["date"].toordinal()) if a["date"] and b["date"] else 0
    return days < 2 and _may_be_one_person(a["author"], b["author"])


def _may_be_one_person(a: str | None, b: str | None) -> bool:
    """A copy may turn the name round or shorten it, or give an address in its place."""
    if not a or not b or ("@" in a) != ("@" in b):
        return True
    first, second = (set(re.findall(r"\w+", each.casefold())) for each in (a, b))
    return first <= second or second <= first


def _typed_into(copy: Message, original: Message) -> Message:
    """What a copy has that its original lacks, which is not the original's author's."""
    known = set(_all_keys(piece.text for piece in original.pieces))
    pieces = []
    for piece in (each for each in copy.pieces if each.level != SIGNATURE):
        sentences = re.split(r"(?<=[.!?؟])\s+|(?<=[。？！])", piece.text)
        parts = (part for s in sentences for part in ([s] if _is_in(s, known) else s.split("\n")) if part)
        for is_known, run in groupby(parts, lambda part: _is_in(part, known)):
            pieces.append(piece._replace(text="\n".join(run), level=ANSWERED if is_known else piece.level))
    # A mail program may also reword a link, or add a footer.
    kept = set(_all_keys(piece.text for piece in (*pieces, *copy.pieces) if piece.level in _NOT_OWN))
    is_whole = all(_is_in(text, kept) for text in _own_text(original.pieces))
    is_between = any(a.level != ANSWERED == b.level for a, b in pairwise(pieces[1:]))
    cited = copy.quoted_by or {}
    replier = cited["author"] if is_whole and (is_between or copy.hides_answers) else None
    pieces = [each if each.level == ANSWERED else each._replace(speaker=replier) for each in pieces]
    return Message(copy.name, pieces, cited | {"author": replier})


def _own_text(pieces: list[Piece]) -> list[str]:
    return [piece.text for piece in pieces if piece.level not in _NOT_OWN]


def _is_in(text: str, keys: Container[int]) -> bool:
    # A reply may keep only some of the lines, or wrap them anew.
    return any(all(map(keys.__contains__, each)) for each in _keys(text))


def _all_keys(texts: Iterable[str]) -> list[int]:
    return [key for text in texts for each in _keys(text) for key in each]


@lru_cache(1024)
def _keys(text: str) -> tuple[list[int], list[int]]:
    """Of its lines, and of its sentences."""
    plain = _plain(text)
    lines = (each.strip(b".") for each in plain.split(b"\n"))
    sentences = plain.replace(b"\n", b"").split(b".")
    return [hash(each) for each in lines if each], [hash(each) for each in sentences if each]


def _plain(text: str) -> bytes:
    """Without spaces and signs, but for line breaks and a full stop at the end of each sentence."""
    if not text.isascii():
        text = _OTHER_SIGNS.sub("", re.sub("[؟。？！…]", ".", text))
    return _LINK.sub("", text).encode(errors="replace").translate(_ENDS, _ASCII_SIGNS)
