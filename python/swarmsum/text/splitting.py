"""From documents to sentences, by the language's rules or the caller's."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeAlias

from .. import _core
from ..errors import InputError
from ..records import Document, Inputs, Sentence, as_documents
from .cues import cue_words
from .languages import detect, language_code

Splitter: TypeAlias = str | Callable[[str], Iterable[str]]
Spans: TypeAlias = Sequence[tuple[int, int]]

MOST_SENTENCES = 5_000_000
_QUICK_TO_SCAN = 20_000_000

_BREAKS = {"lines": r"[\n\r\f\v\x85\u2028\u2029]", "paragraphs": r"\n[^\S\n]*\n|\u2029"}
SPLITTERS = ("sentences", *_BREAKS)


def sentences(text: str | Document, language: str | None = None) -> list[Sentence]:
    """The sentences of one text, verbatim and in order."""
    documents = as_documents([text])
    code = detect(documents.texts) if language is None else language_code(language)
    return sentences_at(documents, scan(documents, code).spans())


def sentences_at(documents: Inputs, spans: Iterable[tuple[int, int, int]]) -> list[Sentence]:
    return [sentence_at(documents, span) for span in spans]


def sentence_at(documents: Inputs, span: tuple[int, int, int], score: float = 0.0) -> Sentence:
    index, start, end = span
    return Sentence(documents.texts[index][start:end], index, documents.name(index), start, end, score)


def scan(
    documents: Inputs,
    language: str,
    splitter: Splitter | None = None,
    threads: int | None = None,
    most: int = MOST_SENTENCES,
) -> _core.Text:
    """The documents' sentences and words. More than `most` sentences are refused."""
    texts = documents.texts
    if sum(map(len, texts)) < _QUICK_TO_SCAN or _fewest_sentences(texts) <= most:
        spans: Sequence[Spans | None] = documents.spans
        if splitter not in (None, "sentences"):
            spans = [_split(each.text, splitter) if each.spans is None else each.spans for each in documents]
        if len(text := _core.Text(texts, spans, _rules(language), threads)) <= most:
            return text
    raise InputError(f"the input is past the limit of {most:,} sentences: pass less of it at a time")


def _fewest_sentences(texts: list[str]) -> int:
    """A low estimate, which allocates nothing."""
    lines, stops = (sum(text.count(mark) for text in texts) for mark in ("\n", ". "))
    return max(lines, stops) // 2


def scan_whole(text: str, language: str) -> _core.Text:
    """The words of a text that is taken for one sentence."""
    return _core.Text([text], [[(0, len(text))]], _rules(language), 1)


@cache
def _rules(language: str) -> _core.Splitter:
    return _core.Splitter(language, cue_words(language, "joiners"))


def _split(text: str, splitter: Splitter | None) -> Spans:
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
    return spans
