"""Measuring an extract against a budget."""

from collections.abc import Callable, Iterable

from .._core import count_words
from ..settings import Settings


def ruler(lines: list[str], settings: Settings) -> tuple[Callable[[str], int], float]:
    """How a text is measured, and the most that it may come to. `lines` are all the input's sentences."""
    unit, amount, count_tokens = settings.budget
    if count_tokens is not None:
        return count_tokens, amount
    if unit == "chars":
        return len, amount
    if unit == "sentences":
        return lambda text: len(text.splitlines()), amount
    return count_words, amount * sum(map(count_words, lines)) if unit == "ratio" else amount


def filled(ranked: Iterable[str], size: Callable[[str], int], limit: float) -> str:
    """The first sentences that fit, passing over those that do not."""
    chosen: list[str] = []
    used = 0
    for line in ranked:
        # Beside the one before it, so that the line end is counted too.
        cost = size(f"{chosen[-1]}\n{line}") - size(chosen[-1]) if chosen else size(line)
        if used + cost <= limit:
            chosen.append(line)
            used += cost
    # Tokens need not add up.
    while chosen and size("\n".join(chosen)) > limit:
        chosen.pop()
    return "\n".join(chosen)
