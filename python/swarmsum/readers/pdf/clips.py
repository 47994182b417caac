"""Text that is drawn outside the window that it shows through, as the rest of a cropped figure's page is."""

import math
from itertools import compress

from .bulk import Box, bounds, outputs, plain, results

EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)
_MOST_SEGMENTS = 64


def window_of(drawn: int, outer: Box) -> Box:
    """The part of `outer` that an object's own clipping paths leave open."""
    left, bottom, right, top = outer
    clip = plain("FPDFPageObj_GetClipPath")(drawn)
    for path in range(plain("FPDFClipPath_CountPaths")(clip)):
        if 0 < (count := plain("FPDFClipPath_CountPathSegments")(clip, path)) <= _MOST_SEGMENTS:
            segments = results("FPDFClipPath_GetPathSegment", clip, path, range(count))
            xs, ys = outputs("FPDFPathSegment_GetPoint", segments)
            left, bottom = max(left, min(xs)), max(bottom, min(ys))
            right, top = min(right, max(xs)), min(top, max(ys))
    return left, bottom, right, top


def clipped(objects: list[int], outer: Box = EVERYWHERE) -> set[int]:
    """Those that are mostly above or below their windows, or wholly beside them."""
    if outer == EVERYWHERE:
        # PDFium forgets a path that cuts nothing off.
        counts = results("FPDFClipPath_CountPaths", results("FPDFPageObj_GetClipPath", objects))
        objects = list(compress(objects, map((0).__lt__, counts)))
    found = set()
    for drawn, (left, bottom, right, top) in zip(objects, bounds(objects), strict=True):
        start, foot, end, head = window_of(drawn, outer)
        if not (start <= right and left <= end and foot <= (bottom + top) / 2 <= head):
            found.add(drawn)
    return found
