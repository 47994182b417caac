"""Whatever the public functions accept as documents, checked and in one form."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias, overload

from ..errors import InputError
from .document import Document, not_text

MOST_CHARS = 250_000_000
MOST_DOCUMENTS = 2_000_000

Documents: TypeAlias = str | Document | Iterable[str | Document]


def checksum(texts: Iterable[str]) -> str:
    total = 0
    for text in texts:
        total = zlib.crc32(text.encode(errors="surrogatepass") + b"\0", total)
    return f"{total:08x}"


class Inputs(Sequence[Document]):
    """Checked documents. A plain text becomes a `Document` only when asked for, as few of a million are."""

    __slots__ = ("_checksum", "given")

    def __init__(self, given: list[str | Document]) -> None:
        self.given = given
        self._checksum: str | None = None

    def __len__(self) -> int:
        return len(self.given)

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> "Inputs": ...
    def __getitem__(self, index: int | slice) -> "Document | Inputs":
        if isinstance(index, slice):
            return Inputs(self.given[index])
        given = self.given[index]
        return given if isinstance(given, Document) else Document(given)

    @property
    def texts(self) -> list[str]:
        return [each.text if isinstance(each, Document) else each for each in self.given]

    @property
    def checksum(self) -> str:
        """Kept, since every story's signature asks for that of the known documents."""
        self._checksum = self._checksum or checksum(self.texts)
        return self._checksum

    def name(self, index: int) -> str | None:
        given = self.given[index]
        return given.name if isinstance(given, Document) else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Inputs | tuple | list) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Inputs, (self.given,)


def as_documents(documents: Documents) -> Inputs:
    """Whatever the public functions accept as `documents`, in one form."""
    if isinstance(documents, Inputs):
        return documents
    if isinstance(documents, str | Document):
        documents = (documents,)
    elif hasattr(documents, "columns") or hasattr(documents, "column_names"):
        raise InputError("documents cannot be a whole table: pass its column of text, as in frame['text']")
    elif isinstance(documents, Mapping):
        raise InputError("documents cannot be a mapping; pass its values, or Document(text, name) for each")
    elif isinstance(documents, bytes | bytearray) or not isinstance(documents, Iterable):
        raise InputError(not_text("documents", documents))
    given: list[str | Document] = []
    room = MOST_CHARS
    for each in islice(documents, MOST_DOCUMENTS + 1):
        if isinstance(each, str):
            room -= len(each)
        elif isinstance(each, Document):
            room -= len(each.text)
        else:
            raise InputError(not_text("a document's text", each))
        if room < 0:
            break
        given.append(each)
    if room < 0 or len(given) > MOST_DOCUMENTS:
        raise InputError(
            f"the input is past the limit of {MOST_CHARS:,} characters in {MOST_DOCUMENTS:,} documents: "
            "summarize it in parts"
        )
    return Inputs(given)
