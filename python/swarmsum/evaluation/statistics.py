"""Means with bootstrap intervals, and paired comparisons."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..settings.parameters import real, whole

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

# POSIX drand48, which is what Perl's rand is.
_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 0xB
_SEED_PADDING = 0x330E
_STATES = 1 << 48


class Estimate(NamedTuple):
    """A mean over topics, and the ends of its confidence interval."""

    mean: float
    low: float
    high: float
    resampled_mean: float
    """The mean of the resamples, which ROUGE-1.5.5 prints as its average."""

    def text(self, digits: int) -> str:
        return f"{self.mean:.{digits}f} ({self.low:.{digits}f}-{self.high:.{digits}f})"


class Average(NamedTuple):
    precision: Estimate
    recall: Estimate
    f: Estimate

    def to_dict(self) -> dict[str, dict[str, float]]:
        return {measure: estimate._asdict() for measure, estimate in self._asdict().items()}


class Comparison(NamedTuple):
    """One system against another, on the same topics."""

    improvement: float | None
    """By how many percent its mean is higher. None if the other's is 0."""
    p: float | None
    """Two-sided, from a paired t-test. None for a single topic."""


def average(
    scores: Iterable[Mapping[str, Sequence[float]]], *, confidence: float = 95, resamples: int = 1000
) -> dict[str, Average]:
    """Each metric's mean over the results of `rouge`, with a percentile bootstrap interval.

    The resamples are the ones that ROUGE-1.5.5 draws for topics in this order.
    """
    import numpy as np

    check_bootstrap(confidence, resamples)
    rows = list(scores)
    if not rows or not all(isinstance(row, Mapping) and row.keys() == rows[0].keys() for row in rows):
        raise InputError("average takes a list of one or more results of rouge, all with the same metrics")
    values = np.array([[row[metric] for metric in rows[0]] for row in rows], dtype=float)
    means = np.sort(_resampled_means(values, resamples), axis=0)
    tail = min(round(resamples * (100 - confidence) / 200), (resamples - 1) // 2)
    figures = np.stack([values.mean(axis=0), means[tail], means[-1 - tail], means.mean(axis=0)], axis=-1)
    return {
        metric: Average(*map(Estimate._make, measures))
        for metric, measures in zip(rows[0], figures.tolist(), strict=True)
    }


def check_bootstrap(confidence: float, resamples: int) -> None:
    whole("resamples", resamples, 1, 100_000)
    real("confidence, a percentage,", confidence, 1, 100)


def _resampled_means(values: "NDArray[float64]", resamples: int) -> "NDArray[float64]":
    """Resample number k is drawn by a generator with seed k. All of them advance together."""
    import numpy as np

    states = np.arange(resamples, dtype=np.uint64) << np.uint64(16) | np.uint64(_SEED_PADDING)
    totals = np.zeros((resamples, *values.shape[1:]))
    for _ in range(len(values)):
        states = (states * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)) % np.uint64(_STATES)
        totals += values[(states / _STATES * len(values)).astype(np.intp)]
    return totals / len(values)


def compare(ours: Sequence[float], theirs: Sequence[float]) -> Comparison:
    """Compare two systems by their scores on each topic."""
    differences = [a - b for a, b in zip(ours, theirs, strict=True)]
    count, gain, base = len(differences), math.fsum(differences), math.fsum(theirs)
    improvement = 100 * gain / base if base else None
    if count < 2:
        return Comparison(improvement, None)
    variance = math.fsum((each - gain / count) ** 2 for each in differences) / (count - 1)
    # As an angle, t needs no special case where the differences do not vary.
    angle = math.atan2(abs(gain), math.sqrt(variance * count * (count - 1)))
    return Comparison(improvement, _beyond(angle, count - 1))


def _beyond(angle: float, degrees: int) -> float:
    """P(|T| > t) for Student's T, where tan(angle) = t / √degrees. It is a finite series in cos(angle)."""
    odd, cosine = degrees % 2, math.cos(angle)
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    within = math.sin(angle) * series
    return min(1.0, max(0.0, 1 - ((angle + within) * 2 / math.pi if odd else within)))
