"""The order of a page's lines: column by column, with the cells of a table's row together."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .bulk import Box
from .lines import Line, borders_at

# In font sizes: the narrowest column of prose, and the narrowest gap between a table's cells.
_COLUMN = 10
_CELL_GAP = 1.2
_MOST_IN_SECTION = 200


def is_wordy(line: Line) -> bool:
    return line.width > _COLUMN * line.size


def in_reading_order(stretches: list[Line], walls: Sequence[Box]) -> list[Line]:
    lines: list[list[Line]] = []
    ordered = _by_column(stretches)
    # Sets of columns that stand one above the other only seem to be out of order.
    if ordered != stretches:
        ordered = [each for section in _sections(stretches) for each in _by_column(section)]
    for each in ordered:
        last = lines[-1][-1] if lines else None
        if (
            last
            and abs(each.baseline - last.baseline) < 0.5 * min(last.size, each.size)
            and each.left > last.left
            and not _is_float_beside(last, each)
        ):
            lines[-1].append(each)
        else:
            lines.append([each])
    return [_joined(each, walls) for each in lines]


def _is_float_beside(one: Line, other: Line) -> bool:
    return one.left < other.beside < one.right and not 1 / 1.2 < one.size / other.size < 1.2


def with_justified_lines(stretches: list[Line]) -> Iterator[Line]:
    """With each line made whole whose words stand far apart only to fill its column."""
    edges = Counter((round(each.left), round(each.right)) for each in stretches if each.text.count(" ") > 1)
    measures = [edge for edge, count in edges.most_common(12) if count > 1]
    starts = Counter(round(each.left) for each in stretches)
    start = 0
    above: list[tuple[int, int]] = []
    while start < len(stretches):
        line, end = stretches[start], start + 1
        while end < min(len(stretches), start + 30) and _is_beside(stretches[end - 1], stretches[end]):
            end += 1
            last, room = stretches[end - 1], 0.35 * line.size
            # A paragraph's first line may be indented.
            if any(
                -room < line.left - a < 12 * room and abs(last.right - b) < room for a, b in measures + above
            ):
                if _is_spread(stretches[start:end], starts):
                    line, start = _joined(stretches[start:end])._replace(cells=(), parts=()), end - 1
                break
        yield line
        start, above = start + 1, [(round(line.left), round(line.right))] if is_wordy(line) else []


def _is_beside(before: Line, line: Line) -> bool:
    return abs(line.baseline - before.baseline) < 0.1 * line.size and line.left > before.right


def _is_spread(parts: list[Line], starts: Counter[int]) -> bool:
    """Whether they are words with even room between them, unlike cells or columns, which start in line."""
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(parts)]
    words = [word for each in parts for word in each.text.split()]
    return (
        max(gaps) < (min(3.5 * min(gaps), 10) if len(words) == len(parts) else 2.5)
        and any(starts[round(each.left)] < 3 for each in parts[1:])
        and sum(word[0].isdigit() for word in words) <= len(words) / 3
    )


def with_gaps_filled(lines: list[Line]) -> list[Line]:
    """With each line that is drawn late moved to the gap that was left for it in its column."""
    gaps: list[tuple[int, Line, Line]] = []
    places, anchor, flow = [], None, 0
    for index, line in enumerate(lines):
        # A browser draws floats first, and the text that then runs down between two of them is not late.
        runs_on = anchor is lines[index - 1] and _follows(lines[index - 1], line)
        flow = flow + is_wordy(lines[index - 1]) if runs_on else 0
        fitting = (at for at, above, below in gaps if _lies_between(line, above, below))
        place = index if flow > 1 else next(fitting, index)
        if place == index:
            if anchor and 1.8 < (anchor.baseline - line.baseline) / line.size < 40 and len(gaps) < 50:
                gaps.append((index, anchor, line))
            anchor = line
        places.append((place, -line.baseline))
    return [line for _, line in sorted(zip(places, lines, strict=True))]


def _lies_between(line: Line, above: Line, below: Line) -> bool:
    return above.baseline - 0.9 * line.size > line.baseline > below.baseline + 0.9 * line.size and all(
        each.size > 0.93 * line.size
        and line.left < max(each.right, each.left + 3 * line.size)
        and each.left < line.right
        for each in (above, below)
    )


def _joined(stretches: list[Line], walls: Sequence[Box] = ()) -> Line:
    if len(stretches) == 1:
        return stretches[0]
    cells = [stretches[0].text]
    for before, each in pairwise(stretches):
        is_wide = each.left - before.right > _CELL_GAP * each.size
        if is_wide or any(before.right < x < each.left for x in borders_at(each.baseline, walls)):
            cells.append(each.text)
        else:
            cells[-1] += f" {each.text}"
    widest = max(stretches, key=lambda each: each.width)
    line = widest._replace(text=" ".join(cells), left=stretches[0].left, right=stretches[-1].right)
    return line._replace(cells=tuple(cells), parts=tuple(stretches))


def _sections(lines: list[Line]) -> Iterator[list[Line]]:
    """Cut where the text leaves the foot of a column for one that starts further down and further back."""
    start = 0
    for index, (before, last, line) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 2):
        is_back = line.left < last.left - 4 * last.size and line.baseline < last.baseline
        if is_back and _follows(before, last):
            # Nothing that was read stands beside what starts here.
            near = lines[max(start, index - _MOST_IN_SECTION) : index]
            if not any(-3 < (each.baseline - line.baseline) / each.size < 1.8 for each in near):
                yield lines[start:index]
                start = index
    yield lines[start:]


def _follows(above: Line, line: Line) -> bool:
    """Whether it is the next line or paragraph down the same column."""
    return 0 < above.baseline - line.baseline < 4 * max(above.size, line.size) and above.overlaps(line)


def _by_column(lines: list[Line], depth: int = 0) -> list[Line]:
    """As they are stored, which is nearly always right, unless that goes across columns or backwards."""
    starts = Counter(round(line.left / 3) * 3 - 3 for line in lines if is_wordy(line))
    for gutter in sorted(edge for edge, count in starts.most_common(6) if count >= 3 and depth < 4):
        # A line that crosses the gutter, such as a title, parts the page into bands.
        crossing = sorted(-line.baseline for line in lines if line.left < gutter < line.right)
        bands: dict[tuple[int, bool], list[Line]] = defaultdict(list)
        for line in lines:
            bands[bisect(crossing, -line.baseline), not line.left < gutter < line.right].append(line)
        if any(_is_out_of_order(band, gutter) for band in bands.values()):
            ordered = []
            for _, band in sorted(bands.items()):
                if _is_out_of_order(band, gutter):
                    ordered += [line for line in band if line.left < gutter]
                    ordered += _by_column([line for line in band if line.left >= gutter], depth + 1)
                else:
                    ordered += band
            return ordered
    return lines


def _is_out_of_order(band: list[Line], gutter: float) -> bool:
    sides = [line.left >= gutter for line in band if is_wordy(line)]
    if min(sides.count(True), sides.count(False)) < 3 or sides == sorted(sides):
        return False
    # Office suites run the columns of a right-to-left page, which is mirrored here, from the left by default.
    if gutter < 0 and sides == sorted(sides, reverse=True):
        return False
    # In a table, most cells start afresh.
    prose = [line for line in band if is_wordy(line)]
    return len(prose) > len(band) / 2 and sum(not line.text[0].isupper() for line in prose) > len(prose) / 4
