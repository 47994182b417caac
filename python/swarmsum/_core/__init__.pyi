from collections.abc import Callable, Sequence
from typing import Self, TypeAlias, final

import numpy
from numpy.typing import NDArray

from . import rouge as rouge

__all__ = [
    "DEBUG_BUILD",
    "MOST_LINKED_WORDS",
    "VERSION",
    "Analysis",
    "Candidates",
    "Concepts",
    "Known",
    "Model",
    "Problem",
    "Query",
    "Splitter",
    "Text",
    "concept_examples",
    "detect_language",
    "flags",
    "model_layout",
    "query_examples",
    "rouge",
]

VERSION: str
DEBUG_BUILD: bool
MOST_LINKED_WORDS: int

_Span: TypeAlias = tuple[int, int, int]
_Lookup: TypeAlias = Callable[[list[str]], list[str | tuple[str, int]]]
_Examples: TypeAlias = tuple[NDArray[numpy.float32], NDArray[numpy.float32]]

def detect_language(sample: str) -> tuple[str, float] | None: ...
def flags() -> tuple[dict[str, int], dict[str, int]]: ...
def model_layout() -> tuple[tuple[list[str], int], tuple[list[str], int]]: ...
def concept_examples(analysis: Analysis, references: Text, lookup: _Lookup, budget: float) -> _Examples: ...
def query_examples(
    analysis: Analysis, references: Text, lookup: _Lookup, budget: float, query: Query
) -> _Examples: ...

@final
class Splitter:
    def __new__(cls, language: str, joiners: Sequence[str]) -> Self: ...

@final
class Text:
    def __new__(
        cls,
        texts: Sequence[str],
        spans: Sequence[Sequence[tuple[int, int]] | None],
        splitter: Splitter,
        threads: int | None,
    ) -> Self: ...
    def __len__(self) -> int: ...
    def spans(self) -> list[_Span]: ...
    @property
    def words(self) -> int: ...
    @property
    def chars(self) -> int: ...

@final
class Analysis:
    def __new__(
        cls, text: Text, lookup: _Lookup, grade: Callable[[int], int], threads: int | None
    ) -> Self: ...
    def cosines(self, matrix: NDArray[numpy.float64]) -> None: ...

@final
class Query:
    def __new__(cls, analysis: Analysis, text: Text, lookup: _Lookup) -> Self: ...
    @property
    def matched(self) -> bool: ...

@final
class Known:
    def __new__(cls, analysis: Analysis, text: Text, lookup: _Lookup) -> Self: ...

@final
class Model:
    def __new__(cls, general: Sequence[float], query: Sequence[float]) -> Self: ...

@final
class Concepts:
    def __new__(cls, analysis: Analysis, model: Model, threads: int | None) -> Self: ...

@final
class Candidates:
    def __new__(
        cls,
        analysis: Analysis,
        costs: str | Sequence[int],
        budget: int,
        *,
        at_least_one: bool,
        min_words: int,
        self_contained: bool,
        known: Known | None,
        query: Query | None,
        most: int | None,
        threads: int | None,
    ) -> Self: ...
    @property
    def cheapest_misfit(self) -> int | None: ...
    def expected_coverage(
        self, method: object, model: Model, concepts: Concepts, max_overlap: float, fill_bonus: float
    ) -> Problem: ...
    def word_coverage(self, settings: object) -> Problem: ...
    def heronian(self, mean: bool) -> Problem: ...
    def centroid(self) -> Problem: ...
    def lead(self) -> Problem: ...

@final
class Problem:
    @property
    def take_all(self) -> bool: ...
    @property
    def budget(self) -> int: ...
    @property
    def total_cost(self) -> int: ...
    @property
    def shortlisted(self) -> tuple[bool, bool]: ...
    def cost(self, items: Sequence[int]) -> int: ...
    def solve(self, solver: object, seed: int, threads: int | None) -> tuple[list[int], list[float]]: ...
    def describe(
        self, items: Sequence[int], for_reading: bool
    ) -> tuple[list[tuple[int, _Span, float]], list[str]]: ...
    def program(self) -> tuple[list[int], list[float], list[float], list[list[int]], list[list[int]]]: ...
