"""From pages of lines to paragraphs, headings, lists, tables, code and notes."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ...records.document import BlockKind
from ..blocks import SENTENCE_BREAK, TICK_BOXES, Piece, row_text
from .cells import NEW_PARAGRAPH
from .columns import is_wordy
from .direction import face_brackets, is_right_to_left
from .formulas import with_formulas
from .furniture import body_lines
from .hyphens import join_broken_words
from .lines import FINISHED, Line, Page
from .lists import BULLET, MARKER, ORDINAL, item_starts, unmarked_item_starts
from .notes import with_notes
from .tables import Placed, with_tables
from .turns import is_turn_header, turn_starts
from .wraps import without_wraps

_NUMBERED = re.compile(r"(\d{1,2})[.)]\s")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*[\divxlc]+$")
_CAPTION = re.compile(r"(Figure|Fig\.|Table|شكل|الشكل|جدول|الجدول) [\d.]*\d ?[:.–—] ")
_NOT_IN_KEY = re.compile(r"^(?:Appendix|Chapter|Part) (?=\S+ )|[\W\d_]+")
_LONGEST_HEADING = 160


@dataclass
class _Paragraph:
    kind: BlockKind
    lines: list[tuple[int, Line]]
    """Each with its page."""

    @property
    def last(self) -> Line:
        return self.lines[-1][1]


def outline_key(title: str) -> str:
    return _NOT_IN_KEY.sub("", title).casefold()


def pieces_of(
    pages: list[Page], outline: Mapping[tuple[int, str], int], is_typeset: bool, name: str
) -> list[Piece]:
    """`outline` has the level of each bookmark, by its page and the key of its title."""
    sizes: Counter[tuple[float, str]] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[round(line.size, 1), line.font] += len(line.text)
    # Listings may outweigh the prose, but only a typescript is nearly all in their font.
    prose = Counter({key: count for key, count in sizes.items() if key[1] != "fixed"})
    size, font = max(
        prose if prose.total() > sizes.total() / 5 else sizes, key=sizes.__getitem__, default=(1, "")
    )
    placed = (
        [Placed(number, line, _kind(own, index, font)) for index, line in enumerate(own)]
        for number, own in enumerate(body_lines(pages, size), 1)
    )
    lines = with_notes(placed, [page.marks for page in pages], size)
    paragraphs = _rejoined(_paragraphs(with_tables(list(with_formulas(lines))), outline, size), size)
    pieces = [piece for each in paragraphs for piece in _pieces(each)]
    ranks = sorted(
        {round(each.last.size) for each in paragraphs if each.last.size > 1.12 * size}, reverse=True
    )
    wrapped = without_wraps("\0".join(piece.text for piece, _ in pieces))
    texts = join_broken_words(wrapped, is_typeset, name).split("\0")
    found = []
    for (piece, line), text in zip(pieces, texts, strict=False):
        level = 0
        if piece.kind in ("paragraph", "item") and len(text) < _LONGEST_HEADING:
            level = outline.get((piece.page or 0, outline_key(text)), 0)
            is_marked = line.size > 1.12 * size or (line.font == "bold" != font and line.size > 0.95 * size)
            if not level and is_marked and not text.endswith((".", ",", "。")) and outline_key(text):
                # What the outline leaves out ranks below all that it holds.
                level = 1 + max(outline.values(), default=0) + sum(rank > round(line.size) for rank in ranks)
        if piece.kind == "code":
            text = piece.text
        elif line.left < 0 and is_right_to_left(text):
            # A pair of brackets may open on one line and close on the next.
            text = face_brackets(text)
        found.append(piece._replace(text=text, level=level, kind="heading" if level else piece.kind))
    asides = (Piece(page.aside, "note", page=n) for n, page in enumerate(pages, 1) if page.aside)
    return sorted([*found, *asides], key=lambda piece: piece.page or 0)


def _kind(lines: list[Line], index: int, font: str) -> BlockKind:
    line = lines[index]
    if _CONTENTS_ENTRY.search(line.text[-40:]) or _is_out_of_place(lines, index):
        return "note"
    if line.is_row:
        return "row"
    if line.font == "fixed" != font:
        return "code"
    if len(line.cells) < 2 or MARKER.fullmatch(line.cells[0]):
        return "paragraph"
    is_spread = sum(cell.isalpha() and cell.islower() for cell in line.cells) > len(line.cells) / 2
    is_alone = sum(len(each.cells) > 1 for each in lines[max(index - 3, 0) : index + 4]) < 2
    heads_turn = is_turn_header(line) and not any(each.cells for each in lines[index + 1 : index + 2])
    return "paragraph" if is_spread or is_alone or heads_turn else "row"


def _is_out_of_place(lines: list[Line], index: int) -> bool:
    """Whether a few words in capitals are drawn apart from the flow of the text, as a stamp is."""
    line = lines[index]
    if len(lines) < 3 or len(line.text) > 50 or not line.text.partition(" ")[0].isupper() or is_wordy(line):
        return False
    if index == 0:
        return _drop(line, lines[1]) < -1
    if index == len(lines) - 1:
        return _drop(lines[-2], line) < -1 and not FINISHED.search(line.text)
    above, below = lines[index - 1], lines[index + 1]
    return 0 < _drop(above, below) < 1.6 and not below.baseline < line.baseline < above.baseline


def _paragraphs(lines: list[Placed], outline: Mapping[tuple[int, str], int], size: float) -> list[_Paragraph]:
    drops = sorted(drop for (_, a, _), (_, b, _) in pairwise(lines) if (drop := _drop(a, b)) > 0.8)
    spacing = drops[len(drops) // 4] if drops else 1.2
    found: list[_Paragraph] = []
    was, was_listed = None, False
    bare = [each.line for each in lines]
    starts = item_starts(bare) | turn_starts(bare) | unmarked_item_starts(bare, size)
    for index, (page, line, kind) in enumerate(lines):
        is_listed = bool(outline) and (page, outline_key(line.text)) in outline and not line.text[0].islower()
        above = found[-1].last if found else line
        # A line beside a float is as full as it can be, although those that pass the float are wider.
        near = bare[max(index - 2, 0) : index + 2]
        measure = max((e.width for e in near if not e.left < above.beside < e.right), default=0)
        # An address in a typewriter's font may fill a line of a sentence.
        if (
            kind == "code"
            and was == "paragraph"
            and not FINISHED.search(above.text)
            and not _starts(above, line, spacing, measure)
        ):
            kind = "paragraph"
        if (
            kind != was
            or kind == "row"
            or is_listed
            or was_listed
            or (kind != "code" and (index in starts or _leaves_item(found[-1], line, measure)))
            or (kind != "code" and line.font != "formula" and _starts(above, line, spacing, measure))
        ):
            found.append(
                _Paragraph("caption" if kind == "paragraph" and _CAPTION.match(line.text) else kind, [])
            )
        found[-1].lines.append((page, line))
        was, was_listed = kind, is_listed
    return found


def _leaves_item(item: _Paragraph, line: Line, measure: float) -> bool:
    """Whether it starts further out than the bullet above it, after a line with room to spare."""
    first = item.lines[0][1]
    is_out = line.left < first.left - line.size / 2 and line.overlaps(first) and _drop(item.last, line) > 0
    return is_out and first.text[0] == "•" and item.last.width < max(0.8 * measure, 15 * line.size)


def _drop(above: Line, line: Line) -> float:
    """How far down the next line is, in font sizes. It is negative at a new column or page."""
    return (above.baseline - line.baseline) / line.size


def _starts(above: Line, line: Line, spacing: float, measure: float) -> bool:
    is_short = above.width < 0.9 * measure
    if abs(above.size - line.size) > 0.1 * line.size or (
        BULLET.match(line.text) and (is_short or line.text[0] not in "-–*")
    ):
        return True
    if line.text[0] in TICK_BOXES:
        return True
    drop = _drop(above, line)
    is_finished = FINISHED.search(above.text) is not None
    is_cut = not (is_short or is_finished)
    # Chinese and Japanese have no capitals, but a full line shows that a sentence runs on.
    is_as_wide = not is_finished and is_wordy(line) and abs(above.width - line.width) < line.size / 2
    if line.text[:1].islower() or ((is_cut or is_as_wide) and line.text > "\u3000"):
        return drop > 2.5 * spacing
    return (
        # An exponent pushes its line a little way off.
        drop > (1.45 if is_cut and above.font == line.font else 1.25) * spacing
        or (above.width < 0.65 * measure and (is_finished or _had_room(above, line, measure)))
        or (is_finished and _NUMBERED.match(line.text) is not None)
        or (
            is_short
            and (_NUMBERED.match(line.text) is not None or (above.font == "bold") != (line.font == "bold"))
        )
        or (
            is_finished
            and drop > 0
            and 0.8 < (line.left - above.left) / line.size < 4
            and not (BULLET.match(above.text) or ORDINAL.match(above.text))
        )
        or (drop < 0 and (line.font == "bold" or _CAPTION.match(line.text) is not None))
    )


def _had_room(above: Line, line: Line, measure: float) -> bool:
    """Whether the line's first word would have fitted on the one above, or is no word of the same text."""
    word = line.text.partition(" ")[0]
    is_alike = above.font == line.font and abs(above.left - line.left) < 1 and above.text[-2:].isalpha()
    needed = line.width * (len(word) + 1) / len(line.text)
    return not (is_alike and word.isalpha() and word < "\u0e00") or above.width + needed < measure


def _rejoined(paragraphs: list[_Paragraph], size: float) -> list[_Paragraph]:
    """With each sentence that a footnote, float, figure or table interrupts, made whole."""
    found: list[_Paragraph] = []
    unfinished: _Paragraph | None = None
    for before, each in pairwise(paragraphs[:1] + paragraphs):
        page, first = each.lines[0]
        if each.kind != "paragraph":
            found.append(each)
            continue
        is_alike = unfinished is not None and abs(first.size - unfinished.last.size) < 0.1 * first.size
        # A browser draws a page's floats before its text.
        is_float = (
            before.last.beside < math.inf and _drop(before.last, first) < 0 and before.lines[0][0] == page
        )
        is_aside = before.kind == "note" or (is_float and unfinished and unfinished.lines[-1][0] < page)
        runs_on = first.text[0].islower() or (is_aside and not BULLET.match(first.text))
        if (
            unfinished
            and is_alike
            and runs_on
            and found[-1] is not unfinished
            and page <= unfinished.lines[-1][0] + 2
            and not _displays(unfinished, before, each)
        ):
            unfinished.lines += each.lines
        else:
            found.append(each)
            if is_alike or not unfinished or first.font == "bold" or abs(first.size - size) < 0.05 * size:
                unfinished = each
        if unfinished and (FINISHED.search(unfinished.last.text) or not is_wordy(unfinished.last)):
            unfinished = None
    return found


def _displays(sentence: _Paragraph, between: _Paragraph, rest: _Paragraph) -> bool:
    """Whether a quotation or a command is set within the sentence, which would be false without it."""
    (page, above), (_, line), (last_page, below) = sentence.lines[-1], between.lines[0], rest.lines[0]
    is_in_column = page == last_page and _drop(above, below) > 0
    is_quoted = between.kind == "paragraph" and is_in_column and line.size < 1.2 * above.size
    return (is_quoted or between.kind == "code") and 0 < _drop(above, line) < 4 and above.overlaps(line)


def _pieces(paragraph: _Paragraph) -> Iterator[tuple[Piece, Line]]:
    """A paragraph that runs over a page is cut where a sentence next ends, so that pages are cited truly."""
    kind, (page, first) = paragraph.kind, paragraph.lines[0]
    if kind == "row" and any(NEW_PARAGRAPH in cell for cell in first.cells):
        # The table only lays out prose, which is quoted by the sentence.
        for text in NEW_PARAGRAPH.join(first.cells).split(NEW_PARAGRAPH):
            yield from _pieces(_Paragraph("paragraph", [(page, first._replace(text=text))]))
        return
    if kind == "row":
        yield Piece(row_text(first.cells), "header" if first.font == "bold" else "row", page=page), first
        return
    if kind == "code":
        margin = min(line.left for _, line in paragraph.lines)
        indented = (
            " " * min(round((e.left - margin) / (0.6 * e.size)), 80) + e.text for _, e in paragraph.lines
        )
        yield Piece("\n".join(indented), kind, page=page), first
        return
    texts = [line.text for _, line in paragraph.lines]
    if kind == "paragraph" and (marker := BULLET.match(first.text) or _NUMBERED.match(first.text)):
        kind, texts[0] = "item", (f"{marker[1]}. " if marker.groups() else "") + first.text[marker.end() :]
    start = 0
    for index, (on_page, _) in enumerate(paragraph.lines):
        if on_page != page and index > start:
            above = texts[index - 1].rpartition(" ")[2]
            breaks = re.finditer(SENTENCE_BREAK, f"{above} {texts[index]}")
            if cut := next((each for each in breaks if each.end() >= len(above)), None):
                end = max(cut.end() - len(above) - 1, 0)
                yield Piece("\n".join([*texts[start:index], texts[index][:end]]), kind, page=page), first
                start, page, texts[index] = index, on_page, texts[index][end:]
                kind = "paragraph" if kind == "item" else kind
    yield Piece("\n".join(texts[start:]), kind, page=page), first
