"""What can be compared: a method, the oracle, or a system whose summaries are stored."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ..api import Summarizer
from ..errors import InputError, NothingFitsError
from ..methods import Coverage
from ..settings import UNITS
from .corpora import Topic
from .oracle import oracle_summary
from .results import Trial
from .scorer import rouge
from .scores import Scores

# The oracle seeks ROUGE-2, and this much of ROUGE-1 to guide it where no bigram matches.
_ORACLE_UNIGRAM_WEIGHT = 0.1


@dataclass(frozen=True)
class Method:
    summarizer: Summarizer
    has_budget: bool
    """If so, it replaces each topic's own."""

    def settings_for(self, topic: Topic) -> dict[str, Any]:
        own = self.summarizer.settings
        settings: dict[str, Any] = {"language": own.language or topic.language}
        if not self.has_budget:
            settings["words"] = topic.words
        if isinstance(own.method, Coverage) and own.query is None:
            settings["query"] = topic.query
        return settings

    def trial(self, topic: Topic, seed: int, score: Callable[..., Scores]) -> Trial:
        started = time.perf_counter()
        # The topics are shared among the cores, so one summary keeps to one.
        threads = self.summarizer.settings.threads or 1
        try:
            summary = self.summarizer(topic.documents, **self.settings_for(topic), seed=seed, threads=threads)
        except NothingFitsError:
            return Trial("", score(""), objective=0.0, seconds=time.perf_counter() - started)
        seconds = time.perf_counter() - started
        return Trial(summary.text, score(summary.text), summary.signature, summary.objective, seconds)


@dataclass(frozen=True)
class Oracle:
    like: Method
    """Whose budget, language and splitter it keeps."""
    measure: str

    def trial(self, topic: Topic, seed: int, score: Callable[..., Scores]) -> Trial:
        def value(text: str) -> float:
            scores = score(text, metrics=("rouge-1", "rouge-2")).values()
            unigrams, bigrams = (float(getattr(each, self.measure)) for each in scores)
            return bigrams + _ORACLE_UNIGRAM_WEIGHT * unigrams

        settings = self.like.summarizer.settings.updated(**self.like.settings_for(topic))
        summary = oracle_summary(topic.documents, settings, value)
        return Trial(summary, score(summary))


@dataclass(frozen=True)
class Stored:
    summary: str

    def trial(self, topic: Topic, seed: int, score: Callable[..., Scores]) -> Trial:
        return Trial(self.summary, score(self.summary))


class Task(NamedTuple):
    """One summary to make and score."""

    name: str
    entrant: Method | Oracle | Stored
    topic: Topic
    seed: int
    scoring: Mapping[str, Any]

    def run(self) -> Trial:
        scoring = {**self.scoring, "language": self.scoring["language"] or self.topic.language}
        score = partial(rouge, references=self.topic.references, **scoring)
        try:
            return self.entrant.trial(self.topic, self.seed, score)
        except InputError as error:
            raise InputError(f"{self.name} on topic {self.topic.id!r}: {error}") from error

    def attempt(self) -> Trial | None:
        """For a worker. After a failure the caller runs the task itself, and so gets the error."""
        try:
            return self.run()
        except Exception:
            return None

    def chars(self) -> int:
        return sum(len(document.text) for document in self.topic.documents)


def method_entrants(
    methods: Sequence[Any], shared: Mapping[str, Any], measure: str
) -> Iterator[Method | Oracle]:
    """Each of `evaluate`'s methods, under the settings that they share."""
    if "method" in shared:
        raise InputError("evaluate compares several methods: name them with methods=, not method=")
    plain = _method(shared, {})
    owns = [None if method == "oracle" else _own_settings(method) for method in methods]
    fitted = [own is not None and _is_fitted(own) for own in owns]
    # Beside a method that can use these, one that cannot is run without them.
    general = {name: value for name, value in shared.items() if name not in ("query", "model", "effort")}
    for own, is_fitted in zip(owns, fitted, strict=True):
        if own is None:
            yield Oracle(plain, measure)
        else:
            yield _method(shared if is_fitted or not any(fitted) else general, own)


def _own_settings(method: Any) -> Mapping[str, Any]:
    if isinstance(method, str):
        return dict(zip(("method", "solver"), method.split("+", 1), strict=False))
    return method if isinstance(method, Mapping) else {"method": method}


def _is_fitted(own: Mapping[str, Any]) -> bool:
    return isinstance(Summarizer(method=own.get("method")).settings.method, Coverage)


def _method(shared: Mapping[str, Any], own: Mapping[str, Any]) -> Method:
    if "seed" in own:
        raise InputError("a method cannot have its own seed: every method is run with evaluate's")
    replaced = (*UNITS, "count_tokens") if _has_budget(own) else ()
    settings: dict[str, Any] = {name: value for name, value in shared.items() if name not in replaced}
    settings.update(own)
    return Method(Summarizer(**settings), _has_budget(settings))


def _has_budget(settings: Mapping[str, Any]) -> bool:
    return any(settings.get(unit) is not None for unit in UNITS)


def stored_entrants(name: str, summaries: object, topics: Sequence[Topic]) -> list[Stored]:
    """A system's summary of each topic. A missing one is refused, since the comparisons are paired."""
    if not isinstance(summaries, Mapping):
        raise InputError(f"the system {name!r} must be a mapping from each topic's id to its summary")
    by_id = {str(topic): summary for topic, summary in summaries.items()}
    for topic in topics:
        if not isinstance(by_id.get(topic.id), str):
            raise InputError(
                f"the system {name!r} has no summary of topic {topic.id!r}: add one, even if empty"
            )
    return [Stored(by_id[topic.id]) for topic in topics]
