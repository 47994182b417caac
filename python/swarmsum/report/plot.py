"""The search's convergence, as inline SVG."""

import math
from collections.abc import Sequence

_WIDTH, _HEIGHT = 400, 124
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 390, 12, 100


def convergence_plot(trace: Sequence[float], description: str) -> str:
    """The best value by iteration, as steps. A search with no trace has no plot."""
    # Only the changes are drawn, so a long search does not make a long page.
    steps = [
        (index, value)
        for index, value in enumerate(trace)
        if math.isfinite(value) and (index == 0 or value != trace[index - 1])
    ]
    if not steps:
        return ""
    low, high = min(value for _, value in steps), max(value for _, value in steps)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(len(trace) - 1, 1), 1)

    def y(value: float) -> float:
        return round(_TOP + (_BOTTOM - _TOP - 10) * ((high - value) / (high - low) if high > low else 0.4), 1)

    start, end = steps[0], steps[-1]
    line = f"M{x(start[0])} {y(start[1])}" + "".join(f"H{x(i)}V{y(v)}" for i, v in steps[1:]) + f"H{_RIGHT}"
    values = "".join(
        f'<text x="{_LEFT - 7}" y="{y(value) + 4:g}" text-anchor="end">{value:.5g}</text>'
        for value in sorted({low, high})
    )
    return (
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{description}">'
        f'<path class="area" d="{line}V{_BOTTOM}H{x(start[0])}Z"/>'
        f'<path class="axis" d="M{_LEFT} {_TOP - 6}V{_BOTTOM}H{_RIGHT}"/>'
        f'<path class="line" d="{line}"/><circle cx="{x(end[0])}" cy="{y(end[1])}" r="3.5"/>{values}'
        f'<text x="{_LEFT}" y="{_BOTTOM + 17}" text-anchor="middle">1</text>'
        f'<text x="{_RIGHT}" y="{_BOTTOM + 17}" text-anchor="end">{len(trace):,}</text></svg>'
    )
