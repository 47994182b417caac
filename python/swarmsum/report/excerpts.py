"""How much of a source a page shows around the sentences that it quotes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..records import Document, Sentence

# A file may be one paragraph from end to end, so this many characters are shown on either side at most.
_CONTEXT = 600
# A line break ends a paragraph unless it is a wrap: it follows a long line, in the middle of a sentence.
_WRAP = re.compile(r"(?<=[^\r\n]{40})(?<=[\w,;،])[ \t]*\r?\n(?=([^\W\d_])[^\s:=]*(?:\s|$))")
_LINE_BREAK = re.compile(r"[\r\n\f\v\x85\u2028\u2029]")


class Passage(NamedTuple):
    pieces: list[tuple[str, Sentence | None]]
    """Its text in order, each piece with the quoted sentence that it is, if any."""
    first: Sentence | None
    """The sentence that tells its kind, page and speaker."""


def whole(document: Document, quoted: Iterable[Sentence]) -> list[Passage]:
    return [Passage(_pieces(document.text, 0, len(document.text), _in_order(quoted)), None)]


def paragraphs(document: Document, quoted: Iterable[Sentence]) -> list[Passage]:
    """The paragraphs that hold the quoted sentences, and nothing else."""
    text = document.text
    runs: list[tuple[int, int, list[Sentence]]] = []
    for sentence in _in_order(quoted):
        start, end = _paragraph(document, sentence)
        sentences: list[Sentence] = []
        if runs and start < runs[-1][1] and sentence.speaker == runs[-1][2][0].speaker:
            start, _, sentences = runs.pop()
        sentences.append(sentence)
        runs.append((start, end, sentences))

    passages = []
    for start, end, sentences in runs:
        pieces = _pieces(text, start, end, sentences)
        if sentences[0].start - start == _CONTEXT:
            pieces[0] = ("… " + pieces[0][0].split(" ", 1)[-1], None)
        if end - sentences[-1].end == _CONTEXT:
            pieces[-1] = (pieces[-1][0].rsplit(" ", 1)[0] + " …", None)
        passages.append(Passage(pieces, sentences[0]))
    return passages


def _paragraph(document: Document, sentence: Sentence) -> tuple[int, int]:
    start, end = max(sentence.start - _CONTEXT, 0), min(sentence.end + _CONTEXT, len(document.text))
    blocks = document.blocks or ()
    if index := bisect_right(blocks, sentence.start, key=lambda block: block.start):
        block = blocks[index - 1]
        start, end = max(start, block.start), max(min(end, block.end), sentence.end)
    near = document.text[start:end]
    if sentence.kind == "prose" and sentence.speaker is None:
        near = _WRAP.sub(lambda wrap: wrap[0] if wrap[1].isupper() else " " * len(wrap[0]), near)
    before = _LINE_BREAK.split(near[: sentence.start - start])[-1]
    after = _LINE_BREAK.split(near[sentence.end - start :])[0]
    return sentence.start - len(before), sentence.end + len(after)


def _in_order(quoted: Iterable[Sentence]) -> list[Sentence]:
    """A sentence may be both in the summary and a dispute of another."""
    by_start = {sentence.start: sentence for sentence in quoted}
    return [by_start[start] for start in sorted(by_start)]


def _pieces(text: str, start: int, end: int, sentences: list[Sentence]) -> list[tuple[str, Sentence | None]]:
    pieces: list[tuple[str, Sentence | None]] = []
    for sentence in sentences:
        pieces += (text[start : sentence.start], None), (sentence.text, sentence)
        start = sentence.end
    pieces.append((text[start:end].rstrip(), None))
    pieces[0] = (pieces[0][0].lstrip("\r\n"), None)
    return pieces
