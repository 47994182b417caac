"""Text that is drawn after what surrounds it, as are positioned exponents and signs from another font."""

from bisect import bisect, insort
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from .glyphs import Glyph
from .initials import are_unlike
from .lines import NARROWEST_GAP
from .words import Word

_Item = TypeVar("_Item", Glyph, Word)
# In font sizes: how far a line's parts may stand from it, upwards or sideways.
_REACH = 0.6
_MOST_TRIED = 10
# PDFium may give the words of two lines in turn, and those start level only by chance.
_FEWEST_LETTERS = 12
_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")


def rows_of(
    items: Iterable[_Item],
    are_parted: Callable[[_Item, _Item], bool],
    font_size: Callable[[_Item], float],
    go_rightwards: bool,
) -> list[list[_Item]]:
    """Words or letters by their lines, in the order that those are first drawn.

    `are_parted` says whether an item and the one on its right are in different cells or columns.
    """
    rows: list[list[_Item]] = []
    heights: list[tuple[float, int]] = []
    runs = list(_level_runs(items, font_size, go_rightwards))
    for index, run in enumerate(runs):
        middle = _usual(run)
        low, high = (bisect(heights, (middle.y + side * middle.size, 0)) for side in (-1, 1))
        near = sorted(heights[low : min(high, low + _MOST_TRIED)], key=lambda each: abs(each[0] - middle.y))
        hosts = [(y, number) for y, number in near if _fits(run, rows[number], abs(y - middle.y), are_parted)]
        # A column's lines start one under another, however narrow the gutter before them.
        if hosts and (go_rightwards or len(run) > _FEWEST_LETTERS):
            around = runs[max(index - 1, 0) : index + 2]
            if sum(abs(each[0].left - run[0].left) < 1 for each in around) > 1:
                hosts = [(y, n) for y, n in hosts if max(map(_RIGHT, rows[n])) > run[0].left - 2]
            right = max(map(_RIGHT, run))
            if not go_rightwards and sum(abs(max(map(_RIGHT, each)) - right) < 1.5 for each in around) > 1:
                hosts = [(y, n) for y, n in hosts if min(map(_LEFT, rows[n])) < right - middle.size]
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


def _width(run: list[_Item]) -> float:
    return max(each.right for each in run) - min(each.left for each in run)


def _level_runs(
    items: Iterable[_Item], font_size: Callable[[_Item], float], go_rightwards: bool
) -> Iterator[list[_Item]]:
    run: list[_Item] = []
    for item in items:
        last = run[-1] if run else item
        if (
            (item.y != last.y and abs(item.y - last.y) > 0.7 * max(item.size, last.size))
            or (go_rightwards and item.right < last.left + 1 and item.left < last.left - 1)
            # An initial is level with several lines, and part of none yet.
            or (
                item.size != last.size
                and are_unlike(item.size, last.size)
                and are_unlike(font_size(item), font_size(last))
            )
        ):
            yield run
            run = []
        run.append(item)
    if run:
        yield run


def _fits(
    run: list[_Item], row: list[_Item], rise: float, are_parted: Callable[[_Item, _Item], bool]
) -> bool:
    """Whether it touches the row, in a like size, and unlike a stamp lies over none of it."""
    if not 0 < len(row) < 1000:
        return False
    size, own = _usual(row).size, _usual(run).size
    # A note's mark may have opened the row.
    if is_mark := size < 0.7 * own and _width(row) < own < _width(run) / 2:
        size = own
    # A lone sign's box may be only its ink's.
    least = 0.5 if _width(run) > 1.5 * size else 0
    if rise > _REACH * size or not least < own / size < 1.5:
        return False
    before = min((max(each, key=_RIGHT) for each in (run, row)), key=_RIGHT)
    after = max((min(each, key=_LEFT) for each in (run, row)), key=_LEFT)
    gap = after.left - before.right
    if gap > _REACH * size or (gap > NARROWEST_GAP * size and not is_mark and are_parted(before, after)):
        return False
    # A float's line may all but touch one of the text's.
    is_unlike = not 1 / 1.2 < own / size < 1.2
    if is_unlike and gap > -0.5 * size and min(map(_width, (run, row))) > 5 * size:
        return False
    ordered = sorted(row, key=_LEFT)
    for item in run:
        index = bisect(ordered, item.left, key=_LEFT)
        beside = ordered[max(index - 1, 0) : index + 1]
        if any(min(item.right, each.right) - max(item.left, each.left) > 0.45 * size for each in beside):
            return False
    return True
