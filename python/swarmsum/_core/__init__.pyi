from collections.abc import Callable, Sequence
from typing import Any, Literal, Self, TypeAlias, final

import numpy
from numpy.typing import NDArray

from . import rouge as rouge

__all__ = [
    "DEBUG_BUILD",
    "MOST_LINKED_WORDS",
    "TABLES",
    "VERSION",
    "Analysis",
    "Examples",
    "Judge",
    "Model",
    "Network",
    "NothingFits",
    "Rules",
    "ShortlistTooShort",
    "TooManySentences",
    "count_words",
    "cue_bits",
    "detect_language",
    "feature_names",
    "maximize",
    "passages",
    "points",
    "rouge",
    "split",
    "stories",
    "summarize",
    "turns",
]

DEBUG_BUILD: bool
MOST_LINKED_WORDS: int
TABLES: tuple[int, int, int, float]
VERSION: str

_Floats: TypeAlias = NDArray[numpy.float32]
_Numbers: TypeAlias = NDArray[numpy.uint32]
_Kind: TypeAlias = Literal["prose", "heading", "item", "row", "code"]
# A sentence's document, start and end, and its kind, heading, speaker, page and time.
_Place: TypeAlias = tuple[int, int, int, tuple[_Kind, str | None, str | None, int | None, str | None]]
_Quote: TypeAlias = tuple[_Place, float, float | None, tuple[int, ...], list[_Place]]
_Outcome: TypeAlias = tuple[
    list[_Quote],
    list[str],
    tuple[str, str],
    tuple[float, ...],
    tuple[str, ...],
    bool,
    bool | None,
    tuple[bool, bool],
]
# These two are in `swarmsum.api.request`.
_Material: TypeAlias = tuple[Any, ...]
_Request: TypeAlias = tuple[Any, ...]

class NothingFits(Exception): ...
class ShortlistTooShort(Exception): ...
class TooManySentences(Exception): ...

def count_words(text: str) -> int: ...
def turns(text: str) -> list[tuple[int, int, bool, str | None, str | None]]: ...
def passages(text: str, joiners: Sequence[str]) -> list[str]: ...
def cue_bits() -> dict[str, int]: ...
def detect_language(texts: Sequence[str]) -> str: ...
def feature_names() -> dict[str, list[str]]: ...
def split(given: Sequence[object], rules: Rules, language: str | None) -> list[_Place]: ...
def summarize(material: _Material, request: _Request) -> _Outcome: ...
def stories(material: _Material, request: _Request) -> list[tuple[list[int], int, str, _Outcome]]: ...
def points(
    material: _Material, lists: dict[str, dict[str, str]], ratings: list[float | None], top: int
) -> tuple[str, list[tuple[list[_Place], list[str]]]]: ...
def maximize(
    costs: list[int], concepts: list[tuple[float, list[int]]], budget: int, solver: object, seed: int
) -> tuple[list[int], list[float], bool]: ...

@final
class Rules:
    def __new__(cls, lexicon_for: Callable[[str], object], most_sentences: int) -> Self: ...

@final
class Network:
    def __new__(
        cls, name: str, hidden: list[list[float]], bias: list[float], output: list[float], output_bias: float
    ) -> Self: ...

@final
class Model:
    def __new__(
        cls, general: tuple[Network, float], conversation: tuple[Network, float], query: Network
    ) -> Self: ...

@final
class Judge:
    def __new__(cls, networks: Sequence[Network], tables: bytes, languages: list[str]) -> Self: ...

@final
class Analysis:
    def __new__(cls, material: _Material) -> Self: ...
    @property
    def language(self) -> str: ...
    def sentences(self) -> list[_Place]: ...
    def summarize(self, request: _Request, threads: int | None) -> _Outcome: ...
    def cosines(self, matrix: NDArray[numpy.float64]) -> None: ...

@final
class Examples:
    def __new__(cls, analysis: Analysis) -> Self: ...
    def is_conversation(self) -> bool: ...
    def concepts(
        self, references: Sequence[str], is_conversation: bool, budget: float
    ) -> tuple[_Floats, _Floats]: ...
    def concept_chances(self, model: Model, budget: float) -> list[float]: ...
    def relevance(self, query: str) -> _Floats: ...
    def relevance_chances(self, model: Model, query: str) -> list[float]: ...
    def sentence_shares(self, references: Sequence[str]) -> _Floats: ...
    def wording(self, knows_words: bool) -> tuple[_Numbers, _Numbers, _Floats]: ...
    def landmarks(self, knows_words: bool) -> tuple[_Numbers, _Numbers, _Floats]: ...
    def fitness(self) -> _Floats: ...
    def faults(self) -> list[tuple[float, float, float, bool]]: ...
    def antecedents(self) -> tuple[list[tuple[int, int]], _Floats]: ...
    def same_points(self) -> tuple[list[tuple[int, int]], _Floats]: ...
    def word_hashes(self) -> _Numbers: ...
