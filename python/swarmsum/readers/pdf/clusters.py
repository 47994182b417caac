"""Every glyph of a page in a joined script, where it is really drawn.

A producer may draw a letter, its dots and its vowels as several objects, and give their text once, as
`ActualText`. PDFium puts that text in the box of the first object, which may be a vowel's, and it drops a
space that is an object by itself. So both are taken from the objects here.
"""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, compress, filterfalse, groupby, islice, pairwise
from operator import not_
from typing import TypeAlias

from .bulk import bounds, outputs, plain, results
from .clips import clipped
from .direction import MIRRORED
from .glyphs import KASHIDA, Characters, Glyph, is_letter
from .unmapped import UNMAPPED
from .unseen import BLANK, STAND_INS

_Cluster: TypeAlias = tuple[str, float, float, float, float]
"""Its text, its origin, and the left and right of its ink."""

# In font sizes: the most room that a letter leaves beside its ink.
_BEARING = 0.15
# PDFium is used by one thread at a time, so one buffer serves.
_VALUE, _LENGTH = ctypes.create_string_buffer(2000), (ctypes.c_ulong * 1)()
# Where these start in Unicode. The scripts of South and South-East Asia lie between the first and last.
_DEVANAGARI, _THAI, _MONGOLIAN = "\u0900", "\u0e00", "\u1800"
_NOT_ARABIC = re.compile(r"[^\u0600-\u06ff\r\n]")
_VOWEL = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670]")
_NOT_IN_RUN = re.compile(r"[\dA-Za-z]")


def drawn_glyphs(characters: Characters, sideways: list[str]) -> tuple[list[Glyph], list[Glyph]]:
    """The letters, and the marks and spaces, but for watermarks. One that is struck out is blank."""
    indices = range(len(characters.text))
    places = [*characters.origins(indices), *characters.boxes(indices)[:3]]
    texts = _with_kashidas(characters, *places[:2])
    drawing = _Drawing(characters)
    clusters = drawing.clusters() | drawing.mislabelled_runs()
    others = [space for drawn, space in drawing.spaces() if drawn not in clusters]
    has_spaces = bool(others) or characters.keeps_spaces
    letters: list[Glyph] = []
    size, turn, last_y, last_top, turned = 1.0, 0, math.inf, math.inf, ""
    done: set[_Cluster] = set()
    unwanted = drawing.echoes(characters) | drawing.cut_off(clusters)
    dropped = drawing.dropped_letters(clusters.keys() | unwanted)
    for index, text, owner, x, y, left, top, right in zip(
        indices, texts, drawing.owners, *places, strict=True
    ):
        if text.isspace():
            turned += " " if turn else ""
            # A space that PDFium has made up has no width.
            if left < right and owner not in clusters:
                others.append(Glyph(" ", x, y, x, x, 0))
            continue
        if owner in dropped and text not in STAND_INS and not turn:
            letters.append(Glyph(*dropped.pop(owner), characters.size(index)))
        if owner in unwanted:
            continue
        if cluster := clusters.get(owner):
            if cluster in done:
                continue
            done.add(cluster)
            text, x, y, left, right = (text, *cluster[1:]) if text in STAND_INS else cluster
        is_usual = "\u0621" <= text <= "\u064a"
        is_base = is_usual or is_letter(text)
        # Size and slant seldom change unless the baseline or the height does.
        if is_base and (y != last_y or abs(top - last_top) > 0.4 * size):
            size, turn, last_y, last_top = characters.size(index), characters.turn(index), y, top
        if turn:
            turned += text if turn % 90 == 0 else ""
            continue
        if not is_base and letters and _DEVANAGARI < text < _MONGOLIAN:
            # These scripts store a mark after its letter, wherever it is drawn.
            letters[-1] = letters[-1]._replace(text=letters[-1].text + text)
            continue
        if text in MIRRORED and characters.opens_right(index) != (text in "<≤"):
            # Producers and PDFium each mirror some of these, so only the ink shows which is drawn.
            text = MIRRORED[text]
        if not is_base and not cluster:
            left, right, _, _ = characters.ink(index)
        elif not (cluster or is_usual) and characters.ask("HasUnicodeMapError", [index])[0]:
            text = UNMAPPED
        elif is_base and has_spaces and owner in drawing.marks and not _DEVANAGARI < text < _THAI:
            # Its box may be only its ink's.
            left, right = left - _BEARING * size, right + _BEARING * size
        glyph = tuple.__new__(Glyph, (text, x, y, left, right, size))
        # A font's own superiors differ from its figures only in their shapes.
        if "0" <= text <= "9" and (bottom := characters.ink(index)[2]) > y + 0.2 * size:
            glyph = glyph._replace(y=bottom, size=0.6 * size)
        if characters.rules and characters.is_struck(glyph.middle, glyph.middle, y, size):
            glyph = glyph._replace(text=BLANK)
        (letters if is_base else others).append(glyph)
    sideways += turned.split()
    return letters, others


def _with_kashidas(characters: Characters, xs: list[float], ys: list[float]) -> list[str]:
    """The stroke that stretches a word has no letter in LibreOffice's fonts, so it comes as any character."""
    texts = list(characters.text)
    indices = list(map(re.Match.start, _NOT_ARABIC.finditer(characters.text)))
    for index in compress(indices, map(not_, characters.ask("IsGenerated", indices))):
        left, _, bottom, top = characters.ink(index)
        # Unlike a stop it has no room beside it, and unlike a dash it lies on the baseline.
        if left - xs[index] < 0.2 and bottom < ys[index] + 1.5 and top > ys[index] and top - bottom > 0.1:
            size = characters.size(index)
            if top - ys[index] < 0.2 * size and top - bottom < 0.2 * size and left - xs[index] < 0.01 * size:
                texts[index] = KASHIDA
    return texts


class _Drawing:
    """A page's text objects, with the text that each is said to stand for."""

    def __init__(self, characters: Characters) -> None:
        self._text, self._objects = characters.text, characters.objects.texts
        self._label = cache(_label)
        counts = results("FPDFPageObj_CountMarks", self._objects)
        marked = list(compress(self._objects, counts))
        innermost = results("FPDFPageObj_GetMark", marked, [n - 1 for n in counts if n])
        self.marks = dict(zip(marked, innermost, strict=True))
        # Typst has the text one mark further out.
        for drawn, count in zip(self._objects, counts, strict=True):
            if count > 2 and not self._label(self.marks[drawn]):
                outer = plain("FPDFPageObj_GetMark")(drawn, count - 2)
                self.marks[drawn] = outer if self._label(outer) else self.marks[drawn]
        self.owners = characters.ask("GetTextObject", range(len(self._text)))
        """The object that draws each character."""
        lettered = set(compress(self.owners, map(str.isalnum, self._text)))
        self._rest = _edges(list(filterfalse(lettered.__contains__, self._objects)))

    def spaces(self) -> Iterator[tuple[int, Glyph]]:
        """The objects without ink. They have no size here."""
        for drawn, (left, y, right, _) in self._rest.items():
            if left == right:
                yield drawn, Glyph(self._label(self.marks.get(drawn)) or " ", left, y, left, left, 0)

    def clusters(self) -> dict[int | None, _Cluster]:
        """The cluster that each object is part of. One letter in one object needs no mending."""
        sizes, lengths = Counter(self.marks.values()), Counter(self.owners)
        members: dict[int, list[int]] = defaultdict(list)
        for drawn, mark in self.marks.items():
            if sizes[mark] > 1 or lengths[drawn] > 1:
                members[mark].append(drawn)
        return _joined([(text, run) for mark, run in members.items() if (text := self._label(mark)).strip()])

    def cut_off(self, clusters: dict[int | None, _Cluster]) -> set[int]:
        """Browsers leave the tallest letters of a page's first line at the foot of the page before."""
        if not (hidden := clipped(self._objects)):
            return hidden
        # A cluster is where its letter is, which is drawn after its marks.
        letters = {cluster: drawn for drawn, cluster in clusters.items()}
        return {e for e in self._objects if (letters[clusters[e]] if e in clusters else e) in hidden}

    def dropped_letters(self, settled: set[int | None]) -> dict[int, _Cluster]:
        """By the object before each. PDFium takes one for a copy of a neighbour with the same code."""
        inked = [drawn for drawn, (left, _, right, _) in self._rest.items() if left != right]
        lost = set(inked).difference(self.owners, settled)
        found = _joined([(text, [e]) for e in lost if (text := self._label(self.marks.get(e))).isalpha()])
        return {before: found[e] for before, e in pairwise(self._objects) if e in found} if found else {}

    def echoes(self, characters: Characters) -> set[int]:
        """Typst gives a vowelled letter as the text of its vowel's glyph, and again as the letter's."""
        vowelled = {self.owners[match.start()]: match.start() for match in _VOWEL.finditer(self._text)}
        given: dict[int, set[str]] = defaultdict(set)
        for owner, char in zip(self.owners, self._text, strict=True) if vowelled else ():
            given[owner].add(char)
        small = {
            drawn
            for drawn, (left, bottom, right, top) in _edges(list(filter(None, vowelled))).items()
            if max(right - left, top - bottom) < 0.6 * characters.size(vowelled[drawn])
        }
        return {
            drawn
            for drawn, following in pairwise(self._objects)
            if drawn in small
            and is_letter("".join(given[drawn]))
            and given[drawn] - {" "} <= given[following] | set(self._label(self.marks.get(following)))
            and not (self._label(mark := self.marks.get(drawn)) and mark == self.marks.get(following))
        }

    def mislabelled_runs(self) -> dict[int | None, _Cluster]:
        """Chromium may give a run's letters to glyphs a few places along, and a space to one with ink."""
        inked = (drawn for drawn, (left, _, right, _) in self._rest.items() if left != right)
        wrong = {drawn for drawn in inked if self._label(self.marks.get(drawn)) == " "}
        if not wrong:
            return {}
        given = {owner: char for owner, char in zip(self.owners, self._text, strict=True) if char.strip()}
        labels = {drawn: self._label(self.marks.get(drawn)) for drawn in self._objects}
        texts = {drawn: label or given.get(drawn, " ") for drawn, label in labels.items()}
        *_, ys = outputs("FPDFPageObj_GetMatrix", self._objects)
        lines = accumulate(abs(after - before) > 5 for before, after in pairwise([ys[0], *ys]))
        places = {
            e: (n, bool(_NOT_IN_RUN.match(texts[e]))) for e, n in zip(self._objects, lines, strict=True)
        }
        runs = []
        for run in (list(group) for _, group in groupby(self._objects, places.get)):
            if not wrong.isdisjoint(run):
                labelled = [index for index, drawn in enumerate(run) if labels[drawn]]
                run = run[labelled[0] : labelled[-1] + 1]
                glyphs = list({self.marks[e] if labels[e] else e: e for e in run}.values())
                blanks = [left == right for left, _, right, _ in _edges(glyphs).values()]
                runs.append((_turned_back([texts[each] for each in glyphs], blanks), run))
        return _joined(runs)


def _edges(objects: list[int]) -> dict[int, tuple[float, ...]]:
    return dict(zip(objects, bounds(objects), strict=True))


def _joined(spans: list[tuple[str, list[int]]]) -> dict[int | None, _Cluster]:
    # Marks are drawn before their letter.
    *_, xs, ys = outputs("FPDFPageObj_GetMatrix", [run[-1] for _, run in spans])
    lefts, _, rights, _ = map(iter, outputs("FPDFPageObj_GetBounds", [e for _, run in spans for e in run]))
    clusters: dict[int | None, _Cluster] = {}
    for (text, run), x, y in zip(spans, xs, ys, strict=True):
        left, right = min(islice(lefts, len(run))), max(islice(rights, len(run)))
        cluster = (text, (left + right) / 2 if _DEVANAGARI < text < _MONGOLIAN else x, y, left, right)
        clusters |= dict.fromkeys(run, cluster)
    return clusters


def _turned_back(letters: list[str], blanks: list[bool]) -> str:
    """A run's text, if moving its letters round puts each space on a blank."""
    for step in sorted(range(-8, 9), key=abs):
        moved = letters[step:] + letters[:step]
        if list(map(str.isspace, moved)) == blanks:
            return "".join(reversed(moved))
    return UNMAPPED


def _label(mark: int | None) -> str:
    """A mark's `ActualText`."""
    get = plain("FPDFPageObjMark_GetParamBlobValue")
    if not (mark and get(mark, b"ActualText", _VALUE, len(_VALUE), _LENGTH)) or _LENGTH[0] > len(_VALUE):
        return ""
    text = ctypes.string_at(_VALUE, _LENGTH[0])
    return text.decode("utf-16" if text.startswith(b"\xfe\xff") else "utf-8-sig", "replace")
