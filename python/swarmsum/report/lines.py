"""A summary's text, taken sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .citations import Citations, said_by

if TYPE_CHECKING:
    from ..records import Sentence, Summary

_FENCES = ("```", "~~~")


def as_shown(summary: Summary) -> Iterator[tuple[Sentence, str]]:
    """Each sentence with its part of the text, with any empty line, citation or fence that it needs."""
    text, spans, start = summary.text, [], 0
    for line in (sentence.line for sentence in summary.sentences):
        found = start if text.startswith(line, start) else text.index("\n" + line, start) + 1
        spans.append((found, found + len(line)))
        start = found + len(line) + 1
    start = 0
    for index, (sentence, (_, end)) in enumerate(zip(summary.sentences, spans, strict=True)):
        if index + 1 == len(spans):
            end = len(text)
        elif sentence.line.lstrip().startswith(_FENCES) and not sentence.line.partition("\n")[2].endswith(
            _FENCES
        ):
            gap = text[end + 1 : spans[index + 1][0]]
            end += gap.index("\n") + 1 if gap.startswith(_FENCES) else 0
        yield sentence, text[start:end]
        start = end + 1


def timed_text(summary: Summary, cited: Citations) -> str:
    """`Summary.text`, with the time after each sentence of a conversation."""
    parts: list[str] = []
    end = -1
    for sentence, shown in as_shown(summary):
        end += 1 + len(shown)
        # The parts of a sentence that two chunks share are joined by a space.
        parts += shown, time_note(sentence, cited), summary.text[end : end + 1]
    return "".join(parts)


def time_note(sentence: Sentence, cited: Citations) -> str:
    """Such as ` [00:14:05]`. After code it has a line of its own, so that the code stays as it was."""
    known = ", ".join(filter(None, (said_by(sentence), cited.timed(sentence).time)))
    return known and ("\n" if sentence.kind == "code" else " ") + f"[{' '.join(known.split())}]"
