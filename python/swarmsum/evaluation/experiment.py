"""The `evaluate` function: which systems are compared, on what, and how."""

# So that `help` shows the names of the types, and not all that they stand for.
from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from inspect import signature
from typing import Any, Unpack

from ..errors import InputError
from ..settings import Options
from ..settings.parameters import one_of, whole
from . import scorer
from .answers import ANSWER
from .corpora import Corpus, Topic, load_corpus
from .entrants import Oracle, Stored
from .lineup import OneMethod, method_entrants, named_methods
from .results import Evaluation, Result, Trial, mean_over_runs
from .scores import Score
from .statistics import Average, average, check_bootstrap
from .systems import Systems, stored_systems
from .tasks import Task, run_all

_DEFAULT_METHODS = ("lead", "coverage")


def evaluate(
    corpus: Corpus,
    *,
    methods: OneMethod | Iterable[OneMethod] | None = None,
    systems: Systems = (),
    columns: Mapping[str, str] | None = None,
    runs: int = 1,
    metrics: str | Iterable[str] | None = None,
    measure: str = "f",
    rouge: Mapping[str, Any] | None = None,
    baseline: str | None = None,
    confidence: float = 95,
    resamples: int = 1000,
    jobs: int | None = None,
    progress: Callable[..., Iterable[Any]] | None = None,
    encoding: str | None = None,
    **settings: Unpack[Options],
) -> Evaluation:
    """Compare methods and stored summaries against a corpus's references or answers.

    Args:
        corpus: A JSON Lines file, a folder with a folder for each topic, a data frame or a list of topics.
        methods: A list, or a mapping from labels. Each is a name such as "lead", "mds-acs+greedy", "bm25",
            "random" or "oracle", a `Summarizer` or a mapping of its arguments, or a function. A function
            takes a list of texts, and any of `query`, `words`, `language`, `seed` and `topic` that it names.
            Without this and `systems`, "lead" and "coverage" are compared.
        systems: Files or folders of stored summaries. Or a mapping from a system's name to such a path, to
            a list of summaries in the corpus's order, or to a mapping from id to summary.
        columns: Where the corpus holds each field, as in {"documents": "article", "references": "abstract"}.
        runs: How often each method is run, with seeds from `seed` up.
        metrics: Those of `rouge`, and "answer". If absent, what the corpus has references or answers for.
        measure: "precision", "recall" or "f": what the table shows, the comparisons use and the oracle seeks.
        rouge: Further arguments of `rouge`, such as {"stem": True}.
        baseline: What the others are compared with. The first, unless named.
        jobs: How many summaries are made at once. One for each core if absent.
        progress: Wraps the work as progress(iterable, total=n), as tqdm and rich.progress.track do.
        settings: Those of `summarize`, for every method. They replace a topic's budget, language and query.
    """
    measure = one_of("measure", measure, Score._fields)
    check_bootstrap(confidence, resamples)
    seed = whole("seed", settings.pop("seed", 0) or 0, 0, 1 << 62)
    seeds = range(seed, seed + whole("runs", runs, 1, 10_000))
    options = _rouge_options(rouge or {}, settings.get("language"))
    topics = load_corpus(corpus, columns=columns, encoding=encoding)
    metrics = _metrics(options.pop("metrics", metrics), topics, options)

    stored = list(stored_systems(systems, [topic.id for topic in topics], encoding))
    named = named_methods(_DEFAULT_METHODS if methods is None and not stored else methods)
    names = _distinct([name for name, _ in named + stored])
    baseline = names[0] if baseline is None else baseline
    if baseline not in names:
        raise InputError(f"the baseline {baseline!r} is not being compared: choose from {', '.join(names)}")

    topics = _scorable(topics, metrics)
    entrants = list(method_entrants([method for _, method in named], settings, measure))
    tasks = [
        Task(name, entrant, topic, each, metrics, options)
        for (name, _), entrant in zip(named, entrants, strict=True)
        for topic in topics
        for each in ([seed] if isinstance(entrant, Oracle) else seeds)
    ] + [
        Task(name, _stored(name, summaries, topic), topic, seed, metrics, options)
        for name, summaries in stored
        for topic in topics
    ]
    trials: dict[str, dict[str, list[Trial]]] = {name: {} for name in names}
    with closing(run_all(tasks, jobs)) as done:
        for task, trial in zip(tasks, progress(done, total=len(tasks)) if progress else done, strict=True):
            trials[task.name].setdefault(task.topic.id, []).append(trial)

    for name, _ in named:
        if empty := [topic for topic, each in trials[name].items() if not each[0].summary]:
            where = f"{len(empty)} of {len(topics)} topics, such as {empty[0]!r}"
            warnings.warn(f"{name} chose no sentence in {where}; they score 0", stacklevel=2)

    results = {name: _result(trials[name], metrics, confidence, resamples) for name in names}
    line = _merged(each[0].scores.signature for each in trials[baseline].values())
    line += f"|topics:{len(topics)}|runs:{runs}|seed:{seed}|confidence:{confidence:g}|resamples:{resamples}"
    return Evaluation(results, metrics, measure, baseline, confidence, line)


def _rouge_options(options: Mapping[str, Any], language: str | None) -> dict[str, Any]:
    known = list(signature(scorer.rouge).parameters)[2:]
    if not isinstance(options, Mapping) or not options.keys() <= set(known):
        raise InputError(f"rouge must be a mapping with keys among {', '.join(known)}; not {options!r}")
    options = {"language": language, **options}
    if isinstance(words := options.get("stop_words"), Iterable) and not isinstance(words, str):
        options["stop_words"] = tuple(words)
    return options


def _metrics(given: Any, topics: Sequence[Topic], options: Mapping[str, Any]) -> tuple[str, ...]:
    """ROUGE is tried once, so that a mistake shows before any work is done."""
    if given is None:
        answered = any(topic.answers for topic in topics)
        given = [*scorer.DEFAULT_METRICS] * (all(map(_has_references, topics)) or not answered)
        given += [ANSWER] * answered
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if names == [ANSWER]:
        return (ANSWER,)
    by_rouge = scorer.rouge("", "", metrics=[name for name in names if name != ANSWER], **options)
    return (*by_rouge, ANSWER) if ANSWER in names else tuple(by_rouge)


def _has_references(topic: Topic) -> bool:
    return any(reference.strip() for reference in topic.references)


def _scorable(topics: list[Topic], metrics: tuple[str, ...]) -> list[Topic]:
    """Corpora of questions leave some without an answer in the text, such as those for a yes or a no."""
    if metrics != (ANSWER,) and (bare := next((each for each in topics if not _has_references(each)), None)):
        raise InputError(f"topic {bare.id!r} has no references, which ROUGE needs: add them or drop it")
    answered = [topic for topic in topics if topic.answers]
    if ANSWER in metrics and not answered:
        raise InputError("no topic has answers, which the metric 'answer' needs: add them or drop it")
    if ANSWER in metrics and (count := len(topics) - len(answered)):
        message = f"{count} of {len(topics)} topics have no answers, so the metric 'answer' leaves them out"
        warnings.warn(message, stacklevel=3)
    return answered if metrics == (ANSWER,) else topics


def _stored(name: str, summaries: Mapping[str, str], topic: Topic) -> Stored:
    """A missing summary is refused, since the comparisons are paired."""
    if topic.id not in summaries:
        raise InputError(f"the system {name!r} has no summary of topic {topic.id!r}: add one, even if empty")
    return Stored(summaries[topic.id])


def _result(
    trials: Mapping[str, list[Trial]], metrics: Sequence[str], confidence: float, resamples: int
) -> Result:
    means = list(map(mean_over_runs, trials.values()))
    scores: dict[str, Average] = {}
    for metric in metrics:
        rows = [{metric: each[metric]} for each in means if metric in each]
        scores |= average(rows, confidence=confidence, resamples=resamples)
    return Result(scores, {topic: tuple(each) for topic, each in trials.items()})


def _distinct(names: list[str]) -> list[str]:
    if not names:
        raise InputError("there is nothing to evaluate: name a method or a system")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{repeated[0]!r} is named twice: pass a mapping from a label to each")
    return names


def _merged(signatures: Iterable[str]) -> str:
    """One line for topics whose languages may differ."""
    fields: dict[str, dict[str, None]] = {}
    for field in "|".join(dict.fromkeys(signatures)).split("|"):
        name, colon, value = field.partition(":")
        fields.setdefault(name + colon, {})[value] = None
    return "|".join(name + ",".join(values) for name, values in fields.items())
