"""The input: a text, and what the caller knows about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self, TypeAlias, overload

from .errors import InputError

MOST_CHARS = 250_000_000
MOST_DOCUMENTS = 2_000_000


@dataclass(frozen=True, slots=True)
class Document:
    """A text to summarize. `name` becomes each of its sentences' `source`."""

    text: str
    name: str | None = None
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)
    spans: tuple[tuple[int, int], ...] | None = field(default=None, kw_only=True, repr=False)
    """Where its sentences start and end, if the caller has already split it."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(_not_text("a document's text", self.text))
        if self.spans is not None:
            edges = [0, *(edge for start, end in self.spans for edge in (start, end)), len(self.text)]
            if edges != sorted(edges):
                raise InputError(
                    "spans must be (start, end) pairs inside the text, in order and not overlapping"
                )

    @classmethod
    def from_sentences(
        cls, sentences: Iterable[str], name: str | None = None, metadata: Mapping[str, Any] | None = None
    ) -> Self:
        """A document that is already split. Its text is the sentences, one to a line."""
        if isinstance(sentences, str) or not isinstance(sentences, Iterable):
            raise InputError("from_sentences takes a list of sentences; for one text, use Document(text)")
        sentences = list(sentences)
        spans = []
        start = 0
        for sentence in sentences:
            if not isinstance(sentence, str):
                raise InputError(_not_text("a sentence", sentence))
            spans.append((start, start + len(sentence)))
            start += len(sentence) + 1
        return cls("\n".join(sentences), name, metadata, spans=tuple(spans))


Documents: TypeAlias = str | Document | Iterable[str | Document]


class Inputs(Sequence[Document]):
    """Checked documents. A plain text becomes a `Document` only when asked for, as few of a million are."""

    __slots__ = ("_given", "spans", "texts")

    def __init__(self, given: list[str | Document]) -> None:
        self._given = given
        self.texts = [each.text if isinstance(each, Document) else each for each in given]
        self.spans = [each.spans if isinstance(each, Document) else None for each in given]

    def __len__(self) -> int:
        return len(self._given)

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> "Inputs": ...
    def __getitem__(self, index: int | slice) -> "Document | Inputs":
        if isinstance(index, slice):
            return Inputs(self._given[index])
        given = self._given[index]
        return given if isinstance(given, Document) else Document(given)

    def name(self, index: int) -> str | None:
        given = self._given[index]
        return given.name if isinstance(given, Document) else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Inputs | tuple | list) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Inputs, (self._given,)


def as_documents(documents: Documents) -> Inputs:
    """Whatever the public functions accept as `documents`, in one form."""
    if isinstance(documents, Inputs):
        return documents
    if isinstance(documents, str | Document):
        documents = (documents,)
    elif isinstance(documents, Mapping):
        raise InputError("documents cannot be a mapping; pass its values, or Document(text, name) for each")
    elif isinstance(documents, bytes | bytearray) or not isinstance(documents, Iterable):
        raise InputError(_not_text("documents", documents))
    given: list[str | Document] = []
    room = MOST_CHARS
    for each in islice(documents, MOST_DOCUMENTS + 1):
        if isinstance(each, str):
            room -= len(each)
        elif isinstance(each, Document):
            room -= len(each.text)
        else:
            raise InputError(_not_text("a document's text", each))
        if room < 0:
            break
        given.append(each)
    if room < 0 or len(given) > MOST_DOCUMENTS:
        raise InputError(
            f"the input is past the limit of {MOST_CHARS:,} characters in {MOST_DOCUMENTS:,} documents: "
            "summarize it in parts"
        )
    return Inputs(given)


def _not_text(what: str, value: object) -> str:
    if isinstance(value, bytes | bytearray):
        remedy = "decode it first"
    elif hasattr(value, "__fspath__"):
        remedy = "use swarmsum.read(path) for files"
    else:
        remedy = "convert it or leave it out"
    return f"{what} must be a str, not {type(value).__name__}: {remedy}"
