"""A page's text as stretches of lines, and where they stand."""

import re
import unicodedata
from itertools import islice
from typing import Any

from .bulk import Box
from .clusters import drawn_glyphs
from .direction import RIGHT_TO_LEFT, is_right_to_left
from .floats import with_floats_noted
from .furniture import margin_labels
from .glyphs import Characters
from .initials import with_initials, with_large_figures
from .left_to_right import given_lines
from .lines import Line, Page
from .lists import with_drawn_bullets
from .rebuilding import rebuilt_lines
from .unmapped import HYPHEN
from .unseen import without_stand_ins

# The scripts of South and South-East Asia.
_CLUSTERED = re.compile("[\u0900-\u109f\u1780-\u17ff]{3}")
_STACKED = re.compile(r"(?<!\S)([⁰¹²³⁴-⁹]+)([₀-₉]+)(?!\w)")
_DENIED = re.compile("(?:\u0338 ?|/(?=∈))([=<>≤≥≡≈∼∈⊂⊆∃|])")
_DEGREE = re.compile(r"(?<=\d)\^?[◦∘]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def read_page(page: Any, producer: str) -> Page:
    characters = Characters(page, producer)
    left, foot, right, head = page.get_bbox()
    if _is_vertical(characters):
        return Page([], "", foot, head, set(), "vertically set")
    sideways: list[str] = []
    if (
        RIGHT_TO_LEFT.search(characters.text)
        or len(_CLUSTERED.findall(characters.text)) > len(characters.text) / 40
    ):
        right_to_left = is_right_to_left(characters.text)
        found = rebuilt_lines(characters, *drawn_glyphs(characters, sideways), right_to_left)
    else:
        right_to_left, found = False, given_lines(characters, sideways)
    # What is cropped away is still stored.
    shown = (e for e in found if left < e.right and e.left < right and foot - e.size < e.baseline < head)
    lines = [Line(text, *line[1:]) for line in shown if (text := _tidy(line.text))]
    dots, frames, walls = characters.dots, characters.frames, characters.walls
    if right_to_left:
        lines = [line._replace(left=-line.right, right=-line.left) for line in lines]
        dots, frames, walls = map(_mirrored, (dots, frames, walls))
    lines = with_floats_noted(
        with_drawn_bullets(with_large_figures(with_initials(lines)), dots, walls), frames
    )
    if lines or sideways:
        # A scan may have a number or a name typed in its margin.
        margin = 0.08 * (head - foot)
        is_blank = not any(foot + margin < line.baseline < head - margin for line in lines)
        is_scanned = is_blank and characters.pictured > 0.7
    else:
        # Letters may also be drawn as shapes.
        is_scanned = bool(characters.objects.pictures) or len(characters.objects.paths) > 100
    labels = margin_labels(lines)
    aside = _tidy(" ".join([*sideways, *(label.text for label in labels)]))
    lines = [line for line in lines if line not in labels]
    return Page(lines, aside, foot, head, characters.marks, "scanned" if is_scanned else "", walls)


def _mirrored(boxes: list[Box]) -> list[Box]:
    return [(-right, bottom, -left, top) for left, bottom, right, top in boxes]


def _is_vertical(characters: Characters) -> bool:
    """Whether most Chinese or Japanese characters are right under the one before."""
    found = () if characters.text.isascii() else re.finditer("[\u3040-\u9fff]", characters.text)
    xs, ys = characters.origins([match.start() for match in islice(found, 200)])
    steps = [abs(xs[i] - xs[i - 1]) < 1 and ys[i] < ys[i - 1] for i in range(1, len(xs))]
    return len(steps) > 20 and sum(steps) > 0.6 * len(steps)


def _tidy(text: str) -> str:
    if not text.isascii():
        # Characters beyond the first 65,536 arrive as surrogate pairs.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        # Digits over digits, with nothing before them, are a fraction.
        text = _STACKED.sub(lambda each: unicodedata.normalize("NFKC", f"{each[1]}/{each[2]}"), text)
        # TeX draws a stroke and then the relation that it denies.
        text = _DENIED.sub(
            lambda each: unicodedata.normalize("NFC", each[1] + "\u0338"), _DEGREE.sub("°", text)
        )
        text = without_stand_ins(text.translate(_LIGATURES))
    return text.replace(HYPHEN, "-").strip()
