"""What ROUGE returns."""

from typing import NamedTuple


class _Measures(NamedTuple):
    precision: float
    recall: float
    f: float


class Score(_Measures):
    """Precision, recall and F of one metric, to the five decimals that ROUGE-1.5.5 gives."""

    signature: str = ""
    """The settings and version that reproduce this score."""


class Scores(dict[str, Score]):
    """The `Score` of each metric, in the order asked for."""

    __slots__ = ()

    @property
    def signature(self) -> str:
        return next(iter(self.values())).signature
