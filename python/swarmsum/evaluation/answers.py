"""The metric for corpora of questions: whether a summary still holds an answer."""

from collections.abc import Iterable

from ..text.normalize import normalize

ANSWER = "answer"


def holds_answer(summary: str, answers: Iterable[str]) -> bool:
    """Case and spacing are ignored. "four" is not found in "fourth", nor "19" in "1945"."""
    text = f" {_folded(summary)} "
    for answer in filter(None, map(_folded, answers)):
        start = 0
        while (start := text.find(answer, start + 1)) > 0:
            if not _joined(text[start - 1], answer[0]) and not _joined(answer[-1], text[start + len(answer)]):
                return True
    return False


def _folded(text: str) -> str:
    return " ".join(normalize(text.split()))


def _joined(left: str, right: str) -> bool:
    """Scripts without case are left out, as they write particles or whole words without a space."""
    return (left.islower() and right.islower()) or (left.isdigit() and right.isdigit())
