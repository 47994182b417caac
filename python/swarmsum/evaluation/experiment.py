"""The `evaluate` function: which systems are compared, on what, and how."""

import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from inspect import signature
from os import PathLike
from typing import Any, TypeAlias

from ..batch.stream import in_order, pool_for
from ..errors import InputError
from ..methods import Method as MethodSettings
from ..readers.decoding import StrPath
from ..settings.parameters import one_of, whole
from . import scorer
from .corpora import Corpus, load_corpus, load_systems
from .entrants import Method, Task, method_entrants, stored_entrants
from .results import Evaluation, Result, Trial, mean_over_runs
from .scores import Score
from .statistics import average, check_bootstrap

OneMethod: TypeAlias = str | MethodSettings | Mapping[str, Any]
Systems: TypeAlias = StrPath | Iterable[StrPath] | Mapping[str, Mapping[str, str]]

_DEFAULT_METHODS = ("lead", "coverage")


def evaluate(
    corpus: Corpus,
    *,
    methods: OneMethod | Iterable[OneMethod] | None = None,
    systems: Systems = (),
    runs: int = 1,
    seed: int = 0,
    metrics: str | Iterable[str] = scorer.DEFAULT_METRICS,
    measure: str = "f",
    rouge: Mapping[str, Any] | None = None,
    baseline: str | None = None,
    confidence: float = 95,
    resamples: int = 1000,
    jobs: int | None = None,
    progress: Callable[..., Iterable[Any]] | None = None,
    encoding: str | None = None,
    **settings: Any,
) -> Evaluation:
    """Compare methods and stored summaries by ROUGE against a corpus's references.

    corpus: a JSON Lines file, a folder with a folder for each topic, or a list of topics.
    methods: a list of names such as "lead", "mds-acs+greedy" (a method with another solver) and "oracle", or
        of methods' settings objects; or a mapping from labels to those or to arguments of `Summarizer`.
        Without this and `systems`, "lead" and "coverage" are compared.
    systems: files or folders of stored summaries, or a mapping from system to topic to summary.
    runs: how often each method is run, with seeds from `seed` up.
    measure: "precision", "recall" or "f": what the table shows, the comparisons use and the oracle seeks.
    rouge: further arguments of `rouge`, such as {"stem": True}.
    baseline: what the others are compared with; the first unless named.
    jobs: how many processes to use; one for each core unless given.
    progress: wraps the work as progress(iterable, total=n), as tqdm and rich.progress.track do.
    settings: arguments of `Summarizer` for every method. They replace a topic's budget, language and query.
    """
    measure = one_of("measure", measure, Score._fields)
    check_bootstrap(confidence, resamples)
    seed = whole("seed", seed, 0, 1 << 62)
    seeds = range(seed, seed + whole("runs", runs, 1, 10_000))
    jobs = None if jobs is None else whole("jobs", jobs, 1, 1000)
    scoring = _scoring(metrics, rouge or {}, settings.get("language"))
    topics = load_corpus(corpus, encoding=encoding)
    for topic in topics:
        if not any(reference.strip() for reference in topic.references):
            raise InputError(f"topic {topic.id!r} has no references, which ROUGE needs: add them or drop it")

    stored = list(_stored(systems, encoding))
    named = _named(_DEFAULT_METHODS if methods is None and not stored else methods)
    names = _distinct([name for name, _ in named + stored])
    baseline = names[0] if baseline is None else baseline
    if baseline not in names:
        raise InputError(f"the baseline {baseline!r} is not being compared: choose from {', '.join(names)}")

    entrants = list(method_entrants([method for _, method in named], settings, measure))
    tasks = [
        Task(name, entrant, topic, each, scoring)
        for (name, _), entrant in zip(named, entrants, strict=True)
        for topic in topics
        for each in (seeds if isinstance(entrant, Method) else [seed])
    ] + [
        Task(name, entrant, topic, seed, scoring)
        for name, summaries in stored
        for topic, entrant in zip(topics, stored_entrants(name, summaries, topics), strict=True)
    ]
    trials: dict[str, dict[str, list[Trial]]] = {name: {} for name in names}
    with closing(_run_all(tasks, jobs)) as done:
        for task, trial in zip(tasks, progress(done, total=len(tasks)) if progress else done, strict=True):
            trials[task.name].setdefault(task.topic.id, []).append(trial)

    for name, _ in named:
        if empty := [topic for topic, each in trials[name].items() if not each[0].summary]:
            where = f"{len(empty)} of {len(topics)} topics, such as {empty[0]!r}"
            warnings.warn(
                f"{name} chose no sentence within the budget in {where}; they score 0", stacklevel=2
            )

    results = {
        name: Result(
            average(map(mean_over_runs, by_topic.values()), confidence=confidence, resamples=resamples),
            {topic: tuple(each) for topic, each in by_topic.items()},
        )
        for name, by_topic in trials.items()
    }
    line = _merged(each[0].scores.signature for each in trials[baseline].values())
    line += f"|topics:{len(topics)}|runs:{runs}|seed:{seed}|confidence:{confidence:g}|resamples:{resamples}"
    return Evaluation(results, scoring["metrics"], measure, baseline, confidence, line)


def _run_all(tasks: list[Task], jobs: int | None) -> Generator[Trial, None, None]:
    """The trials, in order. Closing it stops the workers."""
    if (pool := pool_for(Task.attempt, jobs, None)) is None:
        yield from map(Task.run, tasks)
        return
    with closing(in_order(pool, iter(tasks), Task.chars)) as results:
        for task, trial in results:
            yield trial or task.run()


def _scoring(
    metrics: str | Iterable[str], options: Mapping[str, Any], language: str | None
) -> dict[str, Any]:
    """The arguments of `rouge`, tried once so that a mistake shows before any work is done."""
    known = list(signature(scorer.rouge).parameters)[2:]
    if not isinstance(options, Mapping) or not options.keys() <= set(known):
        raise InputError(f"rouge must be a mapping with keys among {', '.join(known)}; not {options!r}")
    scoring = {"metrics": metrics, "language": language, **options}
    if isinstance(words := scoring.get("stop_words"), Iterable) and not isinstance(words, str):
        scoring["stop_words"] = tuple(words)
    return scoring | {"metrics": tuple(scorer.rouge("", "", **scoring))}


def _named(methods: Any) -> list[tuple[str, Any]]:
    if isinstance(methods, Mapping):
        return [(str(name), method) for name, method in methods.items()]
    if isinstance(methods, str) or not isinstance(methods, Iterable):
        methods = [] if methods is None else [methods]
    return [(each.signature if isinstance(each, MethodSettings) else str(each), each) for each in methods]


def _stored(systems: Systems, encoding: str | None) -> Iterable[tuple[str, Mapping[str, str]]]:
    if isinstance(systems, Mapping):
        yield from ((str(name), summaries) for name, summaries in systems.items())
        return
    for path in systems if isinstance(systems, Iterable) and not isinstance(systems, str) else [systems]:
        if not isinstance(path, str | PathLike):
            raise InputError(
                "systems must be paths, or a mapping such as {'mine': {'topic-1': 'A summary.'}}"
            )
        yield from load_systems(path, encoding=encoding).items()


def _distinct(names: list[str]) -> list[str]:
    if not names:
        raise InputError("there is nothing to evaluate: name a method or a system")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{repeated[0]!r} is named twice: give each method and system its own name")
    return names


def _merged(signatures: Iterable[str]) -> str:
    """One line for topics whose languages may differ."""
    fields: dict[str, dict[str, None]] = {}
    for field in "|".join(dict.fromkeys(signatures)).split("|"):
        name, colon, value = field.partition(":")
        fields.setdefault(name + colon, {})[value] = None
    return "|".join(name + ",".join(values) for name, values in fields.items())
