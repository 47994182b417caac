"""From documents to sentences, by the language's rules or the caller's."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from .. import _core
from ..errors import InputError
from ..records import Document, Inputs, Sentence, as_documents
from .languages import language_code
from .lexicon import rules_for

Splitter: TypeAlias = str | Callable[[str], Iterable[str]]

_BREAKS = {"lines": r"[\n\r\f\v\x85\u2028\u2029]", "paragraphs": r"\n[^\S\n]*\n|\u2029"}
SPLITTERS = ("sentences", *_BREAKS)


def sentences(text: str | Document, language: str | None = None) -> list[Sentence]:
    """The sentences of one text, verbatim and in order."""
    documents = as_documents([text])
    code = None if language is None else language_code(language)
    try:
        return [sentence_at(documents, place) for place in _core.split(documents.given, rules_for(), code)]
    except _core.TooManySentences as error:
        raise too_many_sentences(error) from None


def too_many_sentences(error: _core.TooManySentences) -> InputError:
    return InputError(
        f"the input is past the limit of {error.args[0]:,} sentences: pass less of it at a time"
    )


def sentence_at(documents: Inputs, place: "_core._Place", score: float = 0.0, *rest: Any) -> Sentence:
    """`rest` is its relevance, its support and what disputes it."""
    index, start, end, setting = place
    given = documents.given[index]
    text, name = (given.text, given.name) if isinstance(given, Document) else (given, None)
    return Sentence(text[start:end], index, name, start, end, score, *setting, *rest)


def split_by(documents: Inputs, splitter: Splitter | None) -> list[str | Document]:
    """The documents for the core: with their sentences, if the caller's splitter finds those."""
    if splitter in (None, "sentences"):
        return documents.given
    return [
        each if each.spans is not None else replace(each, spans=_split(each.text, splitter))
        for each in documents
    ]


def _split(text: str, splitter: Splitter | None) -> tuple[tuple[int, int], ...]:
    pieces = splitter(text) if callable(splitter) else re.split(_BREAKS[str(splitter)], text)
    if isinstance(pieces, str) or not isinstance(pieces, Iterable):
        raise InputError(f"the splitter must return a list of sentences, not {type(pieces).__name__}")
    spans = []
    end = 0
    for piece in pieces:
        start = text.find(piece := piece.strip(), end) if isinstance(piece, str) else -1
        if start < 0:
            raise InputError(
                f"the splitter returned {piece!r:.60}, which is not the next piece of the text: "
                "it must return the text's own sentences, unchanged and in order"
            )
        end = start + len(piece)
        spans.append((start, end))
    return tuple(spans)
