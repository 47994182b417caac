"""What `evaluate` returns, and its forms as a table, records, JSON and CSV."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from statistics import fmean, median
from typing import Any

from ..report.table import csv_table
from .answers import ANSWER
from .scores import Score, Scores
from .statistics import Average, Comparison, Estimate, compare
from .tables import html_table, markdown_table, text_table


@dataclass(frozen=True, slots=True)
class Trial:
    """One summary of one topic. Only swarmsum's own methods have a signature and an objective."""

    summary: str
    scores: Scores
    signature: str | None = None
    objective: float | None = None
    seconds: float | None = None
    words: int = 0
    seed: int = 0

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"scores": self.scores.to_dict()}

    def to_record(self) -> dict[str, Any]:
        record = {name: getattr(self, name) for name in ("seed", "words")}
        for metric, score in self.scores.items():
            measures = {f"{metric}-{measure}": value for measure, value in score._asdict().items()}
            record |= {ANSWER: score.f} if metric == ANSWER else measures
        return record | {
            name: getattr(self, name) for name in ("seconds", "objective", "signature", "summary")
        }


@dataclass(frozen=True, slots=True)
class Result:
    """How one method or system did."""

    scores: Mapping[str, Average]
    """For each metric, the mean over runs and then over topics."""
    trials: Mapping[str, tuple[Trial, ...]] = field(repr=False)
    """For each topic's id, one trial for each run."""

    @property
    def objective(self) -> float | None:
        """The mean value reached."""
        return self._over_trials("objective", fmean)

    @property
    def seconds(self) -> float | None:
        """The median time from raw text to summary."""
        return self._over_trials("seconds", median)

    @property
    def words(self) -> float:
        """The mean length of its summaries."""
        return fmean(trial.words for runs in self.trials.values() for trial in runs)

    def by_topic(self, metric: str, measure: str = "f") -> list[float]:
        """The mean over runs, for each topic that has this metric."""
        if metric not in self.scores:
            raise KeyError(metric)
        measured = (runs for runs in self.trials.values() if metric in runs[0].scores)
        return [fmean(getattr(trial.scores[metric], measure) for trial in runs) for runs in measured]

    def _over_trials(self, name: str, statistic: Callable[[list[float]], float]) -> float | None:
        values = [getattr(trial, name) for runs in self.trials.values() for trial in runs]
        return None if None in values else statistic(values)


def mean_over_runs(runs: Sequence[Trial]) -> dict[str, Score]:
    return {
        metric: Score._make(map(fmean, zip(*(trial.scores[metric] for trial in runs), strict=True)))
        for metric in runs[0].scores
    }


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Mapping[str, Result]):
    """The `Result` of each method and system, by name. Printing it gives a table."""

    results: Mapping[str, Result]
    metrics: tuple[str, ...]
    measure: str
    """Which of precision, recall and f the table shows and the comparisons use."""
    baseline: str
    confidence: float
    signature: str

    def __getitem__(self, name: str) -> Result:
        return self.results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def compare(self, name: str, other: str | None = None) -> dict[str, Comparison]:
        """For each metric, how `name` does against `other`, which is the baseline unless given."""
        pair = self[name], self[self.baseline if other is None else other]
        return {
            metric: compare(*(result.by_topic(metric, self.measure) for result in pair))
            for metric in self.metrics
        }

    def __str__(self) -> str:
        return "\n\n".join([*map(text_table, self._tables()), self.signature])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return "\n".join([*map(html_table, self._tables()), f"<p><code>{escape(self.signature)}</code></p>"])

    def to_records(self) -> list[dict[str, Any]]:
        """One flat record for each summary, as `pandas.DataFrame` takes them."""
        return [
            {"system": name, "topic": topic, **trial.to_record()}
            for name, result in self.items()
            for topic, runs in result.trials.items()
            for trial in runs
        ]

    def to_markdown(self) -> str:
        return "\n\n".join([*map(markdown_table, self._tables()), f"`{self.signature}`"])

    def to_dict(self) -> dict[str, Any]:
        """Everything, down to each summary, as JSON types."""
        settings = {name: getattr(self, name) for name in ("signature", "measure", "baseline", "confidence")}
        return settings | {"results": {name: self._result_dict(name) for name in self}}

    def to_csv(self) -> str:
        """One row for each system and metric."""
        rows: list[list[Any]] = [
            ["system", "metric", *Score._fields, "measure", "low", "high", "baseline", *Comparison._fields]
        ]
        rows[0] += "signature", "words"
        for name, result in self.items():
            for metric, comparison in self.compare(name).items():
                means = [estimate.mean for estimate in result.scores[metric]]
                shown = self._estimate(name, metric)
                interval = [self.measure, shown.low, shown.high]
                against = [self.baseline, *comparison]
                rows.append([name, metric, *means, *interval, *against, self.signature, result.words])
        return csv_table(rows)

    def _result_dict(self, name: str) -> dict[str, Any]:
        result = self[name]
        return {
            "scores": {metric: average.to_dict() for metric, average in result.scores.items()},
            "against_baseline": {metric: each._asdict() for metric, each in self.compare(name).items()},
            "objective": result.objective,
            "seconds": result.seconds,
            "words": result.words,
            "trials": {topic: [trial.to_dict() for trial in runs] for topic, runs in result.trials.items()},
        }

    def _estimate(self, name: str, metric: str) -> Estimate:
        estimate: Estimate = getattr(self[name].scores[metric], self.measure)
        return estimate

    def _figures(self, name: str) -> list[str]:
        return [*(self._estimate(name, metric).text(4) for metric in self.metrics), f"{self[name].words:.1f}"]

    def _tables(self) -> Iterator[list[list[str]]]:
        titles = [metric.upper() for metric in self.metrics]
        shown = "Share" if self.metrics == (ANSWER,) else self.measure.capitalize()
        yield [
            [f"{shown} ({self.confidence:g}% interval)", *titles, "Mean words"],
            *([name, *self._figures(name)] for name in self),
        ]
        if others := [name for name in self if name != self.baseline]:
            yield [
                [f"Against {self.baseline}", *titles],
                *([name, *map(_comparison_text, self.compare(name).values())] for name in others),
            ]


def _comparison_text(comparison: Comparison) -> str:
    improvement, p = comparison
    text = "n/a" if improvement is None else f"{improvement:+.1f}%"
    return text if p is None else f"{text} (p{'<0.001' if p < 0.001 else f'={p:.3f}'})"
