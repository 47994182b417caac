"""Where the search's convergence is drawn, in a box of 400 by 124."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _LOWEST = 58, 390, 12, 90


class Plot(NamedTuple):
    steps: list[tuple[float, float]]
    """Where the best value changes."""
    ticks: dict[float, str]
    """The lowest and highest values, by their height."""


def convergence_plot(trace: Sequence[float]) -> Plot | None:
    """The best value by iteration. A search with no trace has no plot."""
    # Only the changes are drawn, so a long search does not make a long page.
    steps = [
        (index, value)
        for index, value in enumerate(trace)
        if math.isfinite(value) and (index == 0 or value != trace[index - 1])
    ]
    if not steps:
        return None
    low, high = min(value for _, value in steps), max(value for _, value in steps)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(len(trace) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_TOP + (_LOWEST - _TOP) * ((high - value) / (high - low) if high > low else 0.4), 1)

    return Plot([(x(i), y(value)) for i, value in steps], {y(value): f"{value:.5g}" for value in (low, high)})
