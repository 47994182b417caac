"""What ROUGE returns."""

from functools import lru_cache
from typing import Any, ClassVar, NamedTuple


class _Measures(NamedTuple):
    precision: float
    recall: float
    f: float


class Score(_Measures):
    """Precision, recall and F of one metric, to the five decimals that ROUGE-1.5.5 gives."""

    __slots__ = ()

    signature: ClassVar[str] = ""
    """The settings and version that reproduce this score."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.signature, *self)


@lru_cache(maxsize=64)
def signed(signature: str) -> type[Score]:
    """A score's signature lives in its class, so that the score stays a plain, frozen tuple of three."""
    return type("Score", (Score,), {"__slots__": (), "__doc__": Score.__doc__, "signature": signature})


def _restore(signature: str, *measures: float) -> Score:
    return signed(signature)(*measures)


class Scores(dict[str, Score]):
    """The `Score` of each metric, in the order asked for."""

    __slots__ = ()

    @property
    def signature(self) -> str:
        return next(iter(self.values())).signature

    def to_dict(self) -> dict[str, dict[str, float]]:
        return {metric: score._asdict() for metric, score in self.items()}
