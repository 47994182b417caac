"""Every glyph of a right-to-left page, where it is really drawn.

A producer may draw a letter, its dots and its vowels as several objects, and give their text once, as
`ActualText`. PDFium puts that text in the box of the first object, which may be a vowel's, and it drops a
space that is an object by itself. So both are taken from the objects here.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress, count, islice
from typing import Any, TypeAlias

from .bulk import outputs, plain, results
from .glyphs import KASHIDA, UNMAPPED, Characters, Glyph, is_letter
from .unseen import BLANK, STAND_INS

_Cluster: TypeAlias = tuple[str, float, float, float, float]
"""Its text, its origin, and the left and right of its ink."""

# In font sizes: the most room that a letter leaves beside its ink.
_BEARING = 0.15
_LONGEST_TEXT = 2000
_NOT_ARABIC = re.compile(r"[^\u0600-\u06ff]")


def drawn_glyphs(characters: Characters, sideways: list[str]) -> Iterator[Glyph]:
    """All but watermarks. One that is struck out is blank."""
    objects, places = characters.objects, characters.places(range(len(characters.text)))
    texts = _with_kashidas(characters, *places[:2])
    marks = _innermost_marks(objects)
    owners = characters.owners() if marks else [None] * len(characters.text)
    clusters = _clusters(marks, owners, characters.foot)
    spaces = [each for drawn, each in _without_ink(objects, marks, characters.foot) if drawn not in clusters]
    # A space that PDFium has made up has no width.
    blanks = compress(zip(*places, strict=True), map(str.isspace, texts))
    spaces += (Glyph(" ", x, y, x, x, 0, False) for x, y, left, right in blanks if left < right)
    yield from spaces
    size, turn, last_y, turned = 1.0, 0, math.inf, ""
    done: set[_Cluster] = set()
    for index, text, owner, x, y, left, right in zip(count(), texts, owners, *places):
        if text.isspace():
            turned += " " if turn else ""
            continue
        if cluster := clusters.get(owner):
            if cluster in done:
                continue
            done.add(cluster)
            text, x, y, left, right = (text, *cluster[1:]) if text in STAND_INS else cluster
        is_base = is_letter(text)
        # Size and slant seldom change unless the baseline does.
        if y != last_y and is_base:
            size, turn, last_y = characters.size(index), characters.turn(index), y
        if turn:
            turned += text if turn % 90 == 0 else ""
            continue
        if not is_base and not cluster:
            [(left, right, _, _)] = characters.inks([index])
        elif not (cluster or "\u0621" <= text <= "\u064a") and characters.is_unmapped(index):
            text = UNMAPPED
        elif is_base and spaces and owner in marks:
            # Its box may be only its ink's.
            left, right = left - _BEARING * size, right + _BEARING * size
        glyph = tuple.__new__(Glyph, (text, x, y, left, right, size, is_base))
        yield glyph._replace(text=BLANK) if characters.rules and characters.is_struck(glyph) else glyph
    sideways += turned.split()


def _with_kashidas(characters: Characters, xs: list[float], ys: list[float]) -> list[str]:
    """The stroke that stretches a word has no letter in LibreOffice's fonts, so it comes as any character."""
    texts = list(characters.text)
    indices = [match.start() for match in _NOT_ARABIC.finditer(characters.text)]
    for index, (left, _, bottom, top) in zip(indices, characters.inks(indices), strict=True):
        # Unlike a stop it has no room beside it, and unlike a dash it lies on the baseline.
        if left - xs[index] < 0.2 and bottom < ys[index] + 1.5 and top > ys[index] and top - bottom > 0.1:
            size = characters.size(index)
            if top - ys[index] < 0.2 * size and top - bottom < 0.2 * size and left - xs[index] < 0.01 * size:
                texts[index] = KASHIDA
    return texts


def _innermost_marks(objects: list[int]) -> dict[int, int]:
    counts = results("FPDFPageObj_CountMarks", objects)
    marked = list(compress(objects, counts))
    return dict(
        zip(marked, results("FPDFPageObj_GetMark", marked, [n - 1 for n in counts if n]), strict=True)
    )


def _without_ink(objects: list[int], marks: dict[int, int], foot: float) -> Iterator[tuple[int, Glyph]]:
    """Spaces, which have no size here. Chromium may give a whole line's letters to the wrong glyphs."""
    bounds = zip(objects, *outputs("FPDFPageObj_GetBounds", objects), strict=True)
    blanks = {drawn: (left, bottom - foot) for drawn, left, bottom, right, _ in bounds if left == right}
    marked = list({marks[drawn] for drawn in blanks if drawn in marks})
    texts = dict(zip(marked, _actual_texts(marked), strict=True))
    for drawn, (x, y) in blanks.items():
        yield drawn, Glyph(texts.get(marks.get(drawn, 0)) or " ", x, y, x, x, 0, False)


def _clusters(marks: dict[int, int], owners: list[Any], foot: float) -> dict[int | None, _Cluster]:
    """The cluster that each object is part of. One letter in one object needs no mending."""
    sizes, lengths = Counter(marks.values()), Counter(owners)
    members: dict[int, list[int]] = {}
    for drawn, mark in marks.items():
        if sizes[mark] > 1 or lengths[drawn] > 1:
            members.setdefault(mark, []).append(drawn)
    spans = [each for each in zip(_actual_texts(members), members.values(), strict=True) if each[0]]
    # Marks are drawn before their letter.
    *_, xs, ys = outputs("FPDFPageObj_GetMatrix", [objects[-1] for _, objects in spans])
    lefts, _, rights, _ = map(iter, outputs("FPDFPageObj_GetBounds", [e for _, each in spans for e in each]))
    clusters: dict[int | None, _Cluster] = {}
    for (text, objects), x, y in zip(spans, xs, ys, strict=True):
        cluster = (text, x, y - foot, min(islice(lefts, len(objects))), max(islice(rights, len(objects))))
        clusters |= dict.fromkeys(objects, cluster)
    return clusters


def _actual_texts(marks: Iterable[int]) -> Iterator[str]:
    get = plain("FPDFPageObjMark_GetParamBlobValue")
    value, length = ctypes.create_string_buffer(_LONGEST_TEXT), ctypes.c_ulong()
    to_value, to_length = ctypes.addressof(value), ctypes.addressof(length)
    for mark in marks:
        is_given = get(mark, b"ActualText", to_value, _LONGEST_TEXT, to_length)
        text = ctypes.string_at(to_value, length.value) if is_given and length.value <= _LONGEST_TEXT else b""
        yield text.decode("utf-16" if text.startswith(b"\xfe\xff") else "utf-8-sig", "replace").strip()
