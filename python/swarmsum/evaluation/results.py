"""What `evaluate` returns, and its forms as a table, JSON and CSV."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

from .scores import Score, Scores
from .statistics import Average, Comparison, Estimate, compare
from .tables import csv_table, markdown_table, text_table


@dataclass(frozen=True, slots=True)
class Trial:
    """One summary of one topic. The last three fields are known only for swarmsum's own methods."""

    summary: str
    scores: Scores
    signature: str | None = None
    objective: float | None = None
    seconds: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {"scores": self.scores.to_dict()}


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

    def by_topic(self, metric: str, measure: str = "f") -> list[float]:
        return [getattr(mean_over_runs(runs)[metric], measure) for runs in self.trials.values()]

    def _over_trials(self, name: str, statistic: Callable[[list[float]], float]) -> float | None:
        values = [getattr(trial, name) for runs in self.trials.values() for trial in runs]
        return None if None in values else statistic(values)


def mean_over_runs(runs: Sequence[Trial]) -> dict[str, Score]:
    return {
        metric: Score._make(map(fmean, zip(*(trial.scores[metric] for trial in runs), strict=True)))
        for metric in runs[0].scores
    }


@dataclass(frozen=True, eq=False)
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
        rows[0].append("signature")
        for name, result in self.items():
            for metric, comparison in self.compare(name).items():
                means = [estimate.mean for estimate in result.scores[metric]]
                shown = self._estimate(name, metric)
                interval = [self.measure, shown.low, shown.high]
                rows.append([name, metric, *means, *interval, self.baseline, *comparison, self.signature])
        return csv_table(rows)

    def _result_dict(self, name: str) -> dict[str, Any]:
        result = self[name]
        return {
            "scores": {metric: average.to_dict() for metric, average in result.scores.items()},
            "against_baseline": {metric: each._asdict() for metric, each in self.compare(name).items()},
            "objective": result.objective,
            "seconds": result.seconds,
            "trials": {topic: [trial.to_dict() for trial in runs] for topic, runs in result.trials.items()},
        }

    def _estimate(self, name: str, metric: str) -> Estimate:
        estimate: Estimate = getattr(self[name].scores[metric], self.measure)
        return estimate

    def _tables(self) -> Iterator[list[list[str]]]:
        titles = [metric.upper() for metric in self.metrics]
        yield [
            [f"{self.measure.capitalize()} ({self.confidence:g}% interval)", *titles],
            *([name, *(self._estimate(name, each).text(4) for each in self.metrics)] for name in self),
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
