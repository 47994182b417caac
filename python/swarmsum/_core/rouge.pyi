from collections.abc import Callable, Sequence
from typing import Any, Self, final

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
        results: tuple[type[dict[str, Any]], type[tuple[float, float, float]]],
        by_f: bool = False,
    ) -> Self: ...
    def score(self, candidate: str, references: list[str]) -> Any:
        """The first class of `results`, holding the second for each metric."""
