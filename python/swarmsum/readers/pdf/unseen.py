"""Text that a page holds but does not show, and the rules that may strike text out."""

import math
import re
from bisect import bisect
from ctypes import c_uint
from itertools import compress, count, groupby
from operator import add
from typing import Any, NamedTuple, TypeAlias

from pypdfium2 import raw

from ..blocks import GAP
from ..colours import TOLERANCE
from .bulk import Box, bounds, outputs, plain
from .objects import Objects

# What stands for a character that does not show, so that the others keep their indices.
_BLACKED_OUT = "█"
BLANK = "\uffff"
STAND_INS = _BLACKED_OUT + BLANK

_Colour: TypeAlias = tuple[int, ...]
"""Red, green, blue and opacity."""

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_PIXELS = 900
_MOST_BOXES = 50


class Drawing(NamedTuple):
    rules: list[Box]
    walls: list[Box]
    """The upright rules, and the sides of frames."""
    dots: list[Box]
    """Shapes that are small enough to be bullets or boxes to tick."""
    frames: list[Box]
    """Pictures and filled shapes."""
    patches: list[tuple[int, Box, str]]
    """Small black or white shapes, each with what stands for a character under it."""
    suspects: set[_Colour]
    """The colours of text that may not show."""
    has_invisible_text: bool
    pictured: float
    """The share of the page that pictures cover."""


def survey(page: Any, objects: Objects) -> Drawing:
    """One pass over a page's objects. Most pages then need no closer look."""
    _, texts, paths, pictures, has_invisible_text = objects
    frames, area = bounds(pictures), max(math.prod(page.get_size()), 1)
    pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in frames) / area
    # Dvips draws a rule as a picture.
    rules = [box for box in frames if box[3] - box[1] < 2.5 < box[2] - box[0]]
    walls, dots, boxes = [], [], []
    fills, _ = outputs("FPDFPath_GetDrawMode", paths)
    patches = []
    for path, box, is_filled, ground in zip(paths, bounds(paths), fills, _colours(paths), strict=True):
        left, bottom, right, top = box
        if 1 < right - left < 18 and 0.7 < (top - bottom) / (right - left) < 1.4:
            dots.append(box)
        if top - bottom < 2.5 < right - left:
            rules.append(box)
        elif right - left < 2.5 < top - bottom:
            walls.append(box)
        elif not is_filled:
            walls += (left, bottom, left, top), (right, bottom, right, top)
        elif min(top - bottom, right - left) > 5:
            boxes.append((ground, box))
            if top - bottom < 40 and (_are_alike(ground, _BLACK) or _are_alike(ground, _WHITE)):
                patches.append((path, box, _BLACKED_OUT if _are_alike(ground, _BLACK) else " "))
    colours = _colours(texts)
    inks = set(colours)
    suspects = {ink for ink in inks if not ink[3] or _are_alike(ink, _WHITE)}
    for ink in inks - suspects:
        alike = [box for ground, box in boxes if _are_alike(ink, ground)][:_MOST_BOXES]
        inked = bounds(list(compress(texts, map(ink.__eq__, colours)))) if alike else []
        if any(_overlap(text, box) for text in inked for box in alike):
            suspects.add(ink)
    # On a scan, text that does not show is what OCR has read in it.
    if pictured > 0.25:
        suspects, has_invisible_text = {ink for ink in suspects if ink[3] and len(inks) > 1}, False
    frames = (frames + [box for _, box in boxes])[:_MOST_BOXES]
    return Drawing(rules, walls, dots, frames, patches[-_MOST_BOXES:], suspects, has_invisible_text, pictured)


def _colours(objects: list[int]) -> list[_Colour]:
    return list(zip(*outputs("FPDFPageObj_GetFillColor", objects), strict=True))


def _are_alike(one: _Colour, other: _Colour) -> bool:
    return all(abs(a - b) <= TOLERANCE for a, b in zip(one[:3], other, strict=False))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def uncovered_text(text: str, text_page: int, drawing: Drawing, objects: Objects) -> str:
    """`text` with a stand-in for each character that is blacked out or painted over."""
    if not (drawing.patches and text):
        return text
    ranks = dict(zip(objects.in_order, count()))
    first = min(map(ranks.__getitem__, objects.texts), default=0)
    if not (patches := [each for each in drawing.patches if ranks[each[0]] > first and _is_solid(each[0])]):
        return text
    shown, indices = list(text), range(len(text))
    lefts, rights, bottoms, tops = outputs("FPDFText_GetCharBox", indices, text_page)
    # Twice the height of each one's middle.
    heights = sorted(zip(map(add, bottoms, tops), indices, strict=True))
    for path, (left, bottom, right, top), stand_in in patches:
        for _, at in heights[bisect(heights, (2 * bottom,)) : bisect(heights, (2 * top,))]:
            if left < (lefts[at] + rights[at]) / 2 < right and not text[at].isspace():
                is_under = ranks.get(plain("FPDFText_GetTextObject")(text_page, at), math.inf) < ranks[path]
                shown[at] = stand_in if is_under else shown[at]
    return "".join(shown)


def _is_solid(path: int) -> bool:
    """Whether it is a plain rectangle that nothing shows through."""
    return plain("FPDFPath_CountSegments")(path) <= 6 and not plain("FPDFPageObj_HasTransparency")(path)


def shown_text(text: str, page: Any, text_page: Any, drawing: Drawing) -> str:
    """`text` with a stand-in for each character that does not show."""
    if not (drawing.suspects or drawing.has_invisible_text):
        return text
    bitmap = page.render(scale=_PIXELS / max(*page.get_size(), 1), rev_byteorder=True, may_draw_forms=False)
    pixels, to_pixel = bitmap.to_numpy()[..., :3], bitmap.get_posconv(page).to_bitmap
    channels = [c_uint() for _ in range(4)]

    def ink_of(index: int) -> _Colour | None:
        if drawing.has_invisible_text:
            drawn = raw.FPDFText_GetTextObject(text_page.raw, index)
            if raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                return None
        raw.FPDFText_GetFillColor(text_page.raw, index, *channels)
        return tuple(each.value for each in channels)

    def blends_in(start: int, end: int, ink: _Colour) -> bool:
        """Whether most of the word's place on the page has the word's own colour."""
        boxes = [text_page.get_charbox(index, loose=True) for index in (start, end - 1)]
        xs, ys = zip(*(to_pixel(*corner) for box in boxes for corner in (box[:2], box[2:])), strict=True)
        patch = pixels[max(min(ys), 0) : max(*ys, 0) + 1, max(min(xs), 0) : max(*xs, 0) + 1].astype(int)
        return not patch.size or bool((abs(patch - ink[:3]) <= TOLERANCE).all(axis=2).mean() > 0.6)

    shown = list(text)
    for word in re.finditer(r"\S+", text):
        start = word.start()
        for ink, run in groupby(range(*word.span()), ink_of):
            end = start + len(list(run))
            if ink is None or (ink in drawing.suspects and (not ink[3] or blends_in(start, end, ink))):
                is_black = ink is not None and ink[3] and _are_alike(ink, _BLACK)
                shown[start:end] = (_BLACKED_OUT if is_black else BLANK) * (end - start)
            start = end
    bitmap.close()
    return "".join(shown)


def without_stand_ins(text: str) -> str:
    return re.sub(f"{_BLACKED_OUT}(?: *{_BLACKED_OUT})*", GAP, text.replace(BLANK, ""))
