from collections.abc import Callable, Sequence
from typing import Self, final

from ..evaluation.scores import Score, Scores

__all__ = ["Counter"]

@final
class Counter:
    def __new__(
        cls,
        metrics: Sequence[tuple[str, str, float]],
        *,
        best: bool,
        alpha: float,
        ascii_only: bool,
        word_limit: int | None,
        byte_limit: int | None,
        split_as: str | None,
        term: Callable[[str], str],
        term_for_ascii: bool,
        results: tuple[type[Scores], type[Score]],
    ) -> Self: ...
    def score(self, candidate: str, references: list[str]) -> Scores: ...
