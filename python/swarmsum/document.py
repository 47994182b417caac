"""The input: a text, and what the caller knows about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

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


def as_documents(documents: Documents) -> tuple[Document, ...]:
    """Whatever the public functions accept as `documents`, in one form."""
    if isinstance(documents, str | Document):
        documents = (documents,)
    elif isinstance(documents, Mapping):
        raise InputError("documents cannot be a mapping; pass its values, or Document(text, name) for each")
    elif isinstance(documents, bytes | bytearray) or not isinstance(documents, Iterable):
        raise InputError(_not_text("documents", documents))
    collected = []
    room = MOST_CHARS
    for each in documents:
        collected.append(document := each if isinstance(each, Document) else Document(each))
        room -= len(document.text)
        if room < 0 or len(collected) > MOST_DOCUMENTS:
            raise InputError(
                f"the input is past the limit of {MOST_CHARS:,} characters in {MOST_DOCUMENTS:,} documents: "
                "summarize it in parts"
            )
    return tuple(collected)


def _not_text(what: str, value: object) -> str:
    if isinstance(value, bytes | bytearray):
        remedy = "decode it first"
    elif hasattr(value, "__fspath__"):
        remedy = "use swarmsum.read(path) for files"
    else:
        remedy = "convert it or leave it out"
    return f"{what} must be a str, not {type(value).__name__}: {remedy}"
