"""Text that is drawn after what surrounds it, as a browser draws positioned exponents, links and boxes."""

from bisect import bisect, insort
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from .glyphs import Glyph, Word

_Item = TypeVar("_Item", Glyph, Word)

# In font sizes: how far a line's parts may stand from it, upwards or sideways.
_REACH = 0.6
_MOST_TRIED = 10
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


def rows_of(items: Iterable[_Item]) -> list[list[_Item]]:
    """Words or letters by their lines, in the order that those are first drawn."""
    rows: list[list[_Item]] = []
    heights: list[tuple[float, int]] = []
    for run in _level_runs(items):
        middle = run[len(run) // 2]
        low, high = (bisect(heights, (middle.y + side * middle.size, 0)) for side in (-1, 1))
        near = sorted(heights[low : min(high, low + _MOST_TRIED)], key=lambda each: abs(each[0] - middle.y))
        hosts = [(y, number) for y, number in near if _fits(run, rows[number], abs(y - middle.y))]
        # It may be what joins two parts of a line.
        numbers = sorted(number for y, number in hosts if abs(y - hosts[0][0]) < 0.1 * middle.size)
        if numbers:
            parts = chain(*(rows[number] for number in numbers), run)
            joined = sorted(parts, key=lambda each: (round(each.left), -each.y))
            for number in numbers:
                rows[number] = joined if number == numbers[0] else []
        else:
            insort(heights, (middle.y, len(rows)))
            rows.append(run)
    return list(filter(None, rows))


def _level_runs(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    run: list[_Item] = []
    for item in items:
        if run and item.y != (last := run[-1]).y and abs(item.y - last.y) > 0.7 * max(item.size, last.size):
            yield run
            run = []
        run.append(item)
    if run:
        yield run


def _fits(run: list[_Item], row: list[_Item], rise: float) -> bool:
    """Whether it touches the row, in a like size, and unlike a stamp lies over none of it."""
    if not 0 < len(row) < 1000:
        return False
    size = row[len(row) // 2].size
    if rise > _REACH * size or not 0.5 < run[0].size / size < 1.5:
        return False
    left, right = max(min(map(_LEFT, e)) for e in (run, row)), min(max(map(_RIGHT, e)) for e in (run, row))
    if left - right > _REACH * size:
        return False
    ordered = sorted(row, key=_LEFT)
    for item in run:
        index = bisect(ordered, item.left, key=_LEFT)
        beside = ordered[max(index - 1, 0) : index + 1]
        if any(min(item.right, each.right) - max(item.left, each.left) > 0.45 * size for each in beside):
            return False
    return True
