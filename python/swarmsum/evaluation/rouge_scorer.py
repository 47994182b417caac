"""The interface and the numbers of Google's rouge-score, whose module has this name too."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import Stemmer

from .. import _core
from ..errors import InputError
from ..records.document import not_text
from .options import SHORTEST_STEMMED

_BY_SENTENCE = "rougeLsum"
# The native family and length of each type.
_METRICS = {f"rouge{n}": ("n", n) for n in range(1, 10)} | {"rougeL": ("whole-l", 0), _BY_SENTENCE: ("l", 0)}
# NLTK has rules of its own for the shortest stems, a final y, four suffixes and some doubled letters.
_MAY_DIFFER_IN_NLTK = re.compile(r"^.{,3}$|(?:y|[aeiouy]i|bli|fulli|logi|tion|([^lsz])\1)$")


class RougeScore(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


class Tokenizer(Protocol):
    def tokenize(self, text: str, /) -> Iterable[Hashable]: ...


class RougeScorer:
    """Stands in for `rouge_score.rouge_scorer.RougeScorer`, and gives the same numbers.

    Args:
        rouge_types: Any of "rouge1" to "rouge9", "rougeL" and "rougeLsum", for which a line is a sentence.
        use_stemmer: Count the stems of NLTK's Porter stemmer. It does not apply to a `tokenizer`'s tokens.
        split_summaries: For "rougeLsum", find the sentences with `nltk.sent_tokenize`.
        tokenizer: An object with a method `tokenize(text)`. Without one, only ASCII letters and digits count.
    """

    def __init__(
        self,
        rouge_types: Iterable[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Tokenizer | None = None,
    ) -> None:
        if isinstance(rouge_types, str) or not isinstance(rouge_types, Iterable):
            raise InputError(f"rouge_types must be a list such as ['rouge1', 'rougeL'], not {rouge_types!r}")
        self.rouge_types = list(rouge_types)
        for name in self.rouge_types:
            if not isinstance(name, str) or name not in _METRICS:
                raise InputError(f"invalid rouge type {name!r}: use rouge1 to rouge9, rougeL or rougeLsum")
        if tokenizer is not None and not callable(getattr(tokenizer, "tokenize", None)):
            raise InputError("tokenizer must be an object with a method tokenize(text) that returns a list")
        self._stems = bool(use_stemmer) and tokenizer is None
        self._splits, self._tokenizer = bool(split_summaries), tokenizer
        self._count: Callable[[str, list[str]], dict[str, RougeScore]] = self._count_prepared
        if tokenizer is None and not split_summaries:
            self._count = _counter(tuple(self.rouge_types), self._stems).score

    def score(self, target: str, prediction: str) -> dict[str, RougeScore]:
        """Each type's score of `prediction` against the reference `target`."""
        return self._count(self._checked(prediction), [self._checked(target)])

    def score_multi(self, targets: Iterable[str], prediction: str) -> dict[str, RougeScore]:
        """For each type, the score against the reference that gives the highest F."""
        if isinstance(targets, str | bytes) or not isinstance(targets, Iterable):
            raise InputError("targets must be a list of references: use score for one")
        if not (references := list(map(self._checked, targets))):
            raise InputError("there are no targets: ROUGE needs at least one")
        return self._count(self._checked(prediction), references)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rouge_types, self._stems, self._splits, self._tokenizer)

    def _checked(self, text: object) -> str:
        if not isinstance(text, str):
            if not isinstance(text, bytes):
                raise InputError(not_text("a text to score", text))
            text = text.decode()
        if text.isascii() or self._tokenizer is not None or self._splits:
            return text
        return _with_ascii_lowered(text)

    def _count_prepared(self, candidate: str, references: list[str]) -> dict[str, RougeScore]:
        """A tokenizer may read a whole text otherwise than its sentences, so each is counted apart."""
        numbers: dict[Hashable, str] = {}

        def words(text: str) -> str:
            if self._tokenizer is None:
                return _with_ascii_lowered(text).replace("\n", " ")
            # Any token can be counted once it is a number.
            tokens = self._tokenizer.tokenize(text)
            return " ".join(
                [numbers.get(each) or numbers.setdefault(each, str(len(numbers))) for each in tokens]
            )

        def lines(text: str) -> str:
            return "\n".join(map(words, filter(None, _sentences(text) if self._splits else text.split("\n"))))

        scores: dict[str, RougeScore] = {}
        for prepare in (words, lines):
            if names := tuple(
                name for name in self.rouge_types if (name == _BY_SENTENCE) == (prepare is lines)
            ):
                scores |= _counter(names, self._stems).score(prepare(candidate), [*map(prepare, references)])
        return {name: scores[name] for name in self.rouge_types}


def _with_ascii_lowered(text: str) -> str:
    """rouge-score lowers the case first. That makes ASCII of these two letters alone, and is slower."""
    return text.replace("\N{KELVIN SIGN}", "k").replace("İ", "İ".lower())


def _sentences(text: str) -> list[str]:
    import nltk

    try:
        return list(nltk.sent_tokenize(text))
    except LookupError as error:
        raise InputError(
            "split_summaries needs NLTK's sentence model, as it does in rouge-score: "
            "run python -m nltk.downloader punkt_tab, or put each sentence on a line"
        ) from error


@lru_cache(maxsize=16)
def _counter(names: tuple[str, ...], stems: bool) -> _core.rouge.Counter:
    """Scorers share these, and so the stems that they have found."""
    return _core.rouge.Counter(
        [(name, _METRICS[name][0], _METRICS[name][1]) for name in names],
        best=True,
        by_f=True,
        alpha=0.5,
        ascii_only=True,
        word_limit=None,
        byte_limit=None,
        split_as=None,
        term=_stemmer() if stems else str,
        term_for_ascii=stems,
        results=(dict, RougeScore),
    )


def _stemmer() -> Callable[[str], str]:
    """NLTK's stems. Snowball's Porter stemmer is many times quicker, and finds most of them."""
    from nltk.stem import PorterStemmer

    nltk, snowball = PorterStemmer(), Stemmer.Stemmer("porter", 0)

    def stem(word: str) -> str:
        if len(word) < SHORTEST_STEMMED:
            return word
        found: str = snowball.stemWord(word)
        if word in nltk.pool or _MAY_DIFFER_IN_NLTK.search(found[-5:]):
            found = nltk.stem(word)
        return found

    return stem
