"""Text that is drawn after what surrounds it, as are positioned exponents and signs from another font."""

from bisect import bisect, insort
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from .glyphs import Glyph
from .words import Word

_Item = TypeVar("_Item", Glyph, Word)
# In font sizes: how far a line's parts may stand from it, upwards or sideways.
_REACH = 0.6
_MOST_TRIED = 10
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


def rows_of(items: Iterable[_Item], go_rightwards: bool) -> list[list[_Item]]:
    """Words or letters by their lines, in the order that those are first drawn."""
    rows: list[list[_Item]] = []
    heights: list[tuple[float, int]] = []
    runs = list(_level_runs(items, go_rightwards))
    for index, run in enumerate(runs):
        middle = _usual(run)
        low, high = (bisect(heights, (middle.y + side * middle.size, 0)) for side in (-1, 1))
        near = sorted(heights[low : min(high, low + _MOST_TRIED)], key=lambda each: abs(each[0] - middle.y))
        hosts = [(y, number) for y, number in near if _fits(run, rows[number], abs(y - middle.y))]
        # A column's lines start one under another, however narrow the gutter on their left.
        if hosts and sum(abs(e[0].left - run[0].left) < 1 for e in runs[max(index - 1, 0) : index + 2]) > 1:
            hosts = [(y, number) for y, number in hosts if max(map(_RIGHT, rows[number])) > run[0].left - 2]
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


def _usual(run: list[_Item]) -> _Item:
    return run[len(run) // 2] if len(run) > 8 else max(run, key=lambda each: each.right - each.left)


def _level_runs(items: Iterable[_Item], go_rightwards: bool) -> Iterator[list[_Item]]:
    run: list[_Item] = []
    for item in items:
        last = run[-1] if run else item
        if (item.y != last.y and abs(item.y - last.y) > 0.7 * max(item.size, last.size)) or (
            go_rightwards and item.right < last.left + 1 and item.left < last.left - 1
        ):
            yield run
            run = []
        run.append(item)
    if run:
        yield run


def _fits(run: list[_Item], row: list[_Item], rise: float) -> bool:
    """Whether it touches the row, in a like size, and unlike a stamp lies over none of it."""
    if not 0 < len(row) < 1000:
        return False
    size = _usual(row).size
    # A lone sign's box may be only its ink's.
    least = 0.5 if run[-1].right - run[0].left > 1.5 * size else 0
    if rise > _REACH * size or not least < _usual(run).size / size < 1.5:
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
