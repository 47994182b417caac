"""What can be compared, each as something that writes a topic's summary."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from ..api import Collection, Summarizer
from ..errors import InputError, NothingFitsError
from ..methods import Coverage
from ..records import Summary
from ..settings import Settings
from .baselines import RANKINGS
from .corpora import Topic
from .lengths import filled, ruler
from .oracle import oracle_summary
from .scores import Score

# The oracle seeks ROUGE-2, and this much of ROUGE-1 to guide it where no bigram matches.
_ORACLE_UNIGRAM_WEIGHT = 0.1

Scoring: TypeAlias = Callable[..., Mapping[str, Score]]
"""ROUGE against one topic's references."""


class Written(NamedTuple):
    text: str
    signature: str | None = None
    objective: float | None = None


class Entrant(Protocol):
    def write(self, topic: Topic, seed: int, score: Scoring) -> Written: ...


@dataclass(frozen=True)
class BuiltIn:
    """One of swarmsum's methods."""

    summarizer: Summarizer
    has_budget: bool
    """If so, it replaces each topic's own."""

    def options_for(self, topic: Topic, seed: int) -> dict[str, Any]:
        own = self.summarizer.settings
        # The topics are shared among the cores, so one summary keeps to one.
        options = {"language": own.language or topic.language, "seed": seed, "threads": own.threads or 1}
        if not self.has_budget:
            options["words"] = topic.words
        if isinstance(own.method, Coverage) and own.query is None:
            options["query"] = topic.query
        return options

    def settings_for(self, topic: Topic, seed: int) -> Settings:
        return self.summarizer.settings.updated(**self.options_for(topic, seed))

    def write(self, topic: Topic, seed: int, score: Scoring) -> Written:
        try:
            summary = self.summarizer(topic.documents, **self.options_for(topic, seed))
        except NothingFitsError:
            return Written("", objective=0.0)
        return Written(summary.text, summary.signature, summary.objective)


@dataclass(frozen=True)
class Oracle:
    like: BuiltIn
    """Whose budget, language and splitter it keeps."""
    measure: str

    def write(self, topic: Topic, seed: int, score: Scoring) -> Written:
        if not topic.references:
            raise InputError("it chooses sentences by the references: add them, or leave oracle out")

        def value(text: str) -> float:
            scores = score(text, metrics=("rouge-1", "rouge-2")).values()
            unigrams, bigrams = (float(getattr(each, self.measure)) for each in scores)
            return bigrams + _ORACLE_UNIGRAM_WEIGHT * unigrams

        settings = self.like.settings_for(topic, seed)
        lines, _ = _lines_and_language(topic, settings)
        return Written(oracle_summary(lines, *ruler(lines, settings), value))


@dataclass(frozen=True)
class Baseline:
    like: BuiltIn
    ranking: str

    def write(self, topic: Topic, seed: int, score: Scoring) -> Written:
        settings = self.like.settings_for(topic, seed)
        lines, language = _lines_and_language(topic, settings)
        ranked = RANKINGS[self.ranking](list(dict.fromkeys(lines)), settings, language)
        return Written(filled(ranked, *ruler(lines, settings)))


def _lines_and_language(topic: Topic, settings: Settings) -> tuple[list[str], str]:
    collection = Collection(topic.documents, language=settings.language, splitter=settings.splitter)
    return [sentence.line for sentence in collection.sentences], collection.language


class Function:
    """The caller's own. It is given the documents' texts, and whichever other arguments it names."""

    def __init__(self, like: BuiltIn, function: Callable[..., object]) -> None:
        self._like, self._function = like, function
        try:
            _, *others = inspect.signature(function).parameters
        except ValueError:  # Some built-in functions have no signature.
            others = []
        self._wanted = set(others) - set(function.keywords if isinstance(function, partial) else ())

    def write(self, topic: Topic, seed: int, score: Scoring) -> Written:
        settings = self._like.settings_for(topic, seed)
        unit, amount, _ = settings.budget
        offered = {str(unit): amount, "query": settings.query, "language": settings.language}
        arguments = offered | {"seed": seed, "topic": topic}
        texts = [document.text for document in topic.documents]
        result = self._function(texts, **{name: arguments[name] for name in arguments.keys() & self._wanted})
        if isinstance(result, Summary):
            return Written(result.text, result.signature, result.objective)
        if (text := summary_text(result)) is None:
            raise InputError(f"it must return a text or a list of sentences, not {result!r:.60}")
        return Written(text)


@dataclass(frozen=True)
class Stored:
    summary: str

    def write(self, topic: Topic, seed: int, score: Scoring) -> Written:
        return Written(self.summary)


def summary_text(summary: object) -> str | None:
    """A text, a `Summary` or a list of sentences as one text. None for anything else."""
    if isinstance(summary, str | Summary):
        return str(summary)
    if isinstance(summary, Iterable) and not isinstance(summary, Mapping):
        sentences = list(summary)
        if all(isinstance(each, str) for each in sentences):
            return "\n".join(sentences)
    return None
