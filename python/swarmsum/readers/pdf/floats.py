"""Pictures and quotations that the text flows around."""

from statistics import median

from .bulk import Box
from .lines import Levels, Line


def with_floats_noted(lines: list[Line], frames: list[Box]) -> list[Line]:
    """With each line told what stands beside it, and each of a float's lines told of the text."""
    if not lines:
        return lines
    size = median(line.size for line in lines)
    levels, noted = Levels(lines), list(lines)
    floats: list[tuple[int | None, Box]] = [(None, box) for box in frames if box[3] - box[1] > 2 * size]
    floats += (
        (index, (line.left, line.baseline, line.right, line.baseline + line.size))
        for index, line in enumerate(lines)
        if abs(line.size - size) > 0.1 * size and line.width > 3 * line.size
    )
    for own, (left, bottom, right, top) in floats:
        # A float has margins above and below it.
        for index in levels.between(bottom - 2.5 * size, top + 1.5 * size):
            line = lines[index]
            if (line.right < left or right < line.left) and line.width > 8 * line.size:
                noted[index] = line._replace(beside=(left + right) / 2)
                if own is not None:
                    noted[own] = lines[own]._replace(beside=(line.left + line.right) / 2)
    return noted
