"""What is printed on a page but is no part of the text: headers, footers, stamps and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from .cells import with_whole_cells
from .columns import in_reading_order, is_wordy, with_gaps_filled, with_justified_lines
from .lines import FINISHED, Line, Page
from .turns import is_turn_header

# Headers and footers are looked for in this share of the page's height, at each end.
_MARGIN = 0.15
# Small print this close to the edge is a header even if it is never repeated.
_EDGE = 0.05
_DIGITS = re.compile(r"\d+")
_NAMES_PAGE = re.compile(r"(?i)page \d|\d ?(/|of) ?\d")
_WORD = re.compile(r"(?![ivx]+\b)[^\W\d]{3}")
_PAGE_NUMBER = re.compile(
    r"(?i:[-–—\[ ]*((page|صفحة) ?)?\d{1,4}( ?(/|of|من) ?\d+)?[-–—\] ]*)"
    r"|(?=..)c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})"
)


def body_lines(pages: list[Page], usual_size: float) -> Iterator[list[Line]]:
    """Each page's own lines, in reading order."""
    pages = _without_stamps(pages, usual_size)
    margins = [_numbers_in_margin(page.lines) for page in pages]
    are_numbered = any(
        _count_lines(numbers, page.lines) for numbers, page in zip(margins, pages, strict=True)
    )
    unnumbered = (
        page._replace(
            lines=list(with_justified_lines([e for e in page.lines if not (are_numbered and e in numbers)]))
        )
        for numbers, page in zip(margins, pages, strict=True)
    )
    ordered = [
        page._replace(lines=in_reading_order(page.lines, page.walls)) for page in with_whole_cells(unnumbered)
    ]
    return map(with_gaps_filled, _without_headers(ordered, usual_size))


def margin_labels(lines: list[Line]) -> list[Line]:
    """What stands beside the text and is stored in mid-sentence, unlike most terms of a list or a table."""
    prose = [index for index, line in enumerate(lines) if is_wordy(line)]
    labels, others = [], 0
    for start, end in ((start, end) for start, end in pairwise(prose) if end > start + 1):
        above, *between, below = lines[start : end + 1]
        column = [e for e in lines[max(start - 5, 0) : end + 6] if e.overlaps(below) and is_wordy(e)]
        is_beside = not any(line.overlaps(each) for line in between for each in (above, *column))
        if not (is_beside and 0 < above.baseline - below.baseline < 2.5 * below.size):
            continue
        widths = [line.width for line in lines[max(start - 1, 0) : end + 2] if line.overlaps(below)]
        is_full = len(widths) > 2 and above.overlaps(below) and above.width > 0.85 * max(widths)
        if is_full and below.text[0].islower() and not FINISHED.search(above.text):
            labels += [between] if any(_WORD.search(line.text) for line in between) else []
        else:
            others += 1
    return list(chain(*labels)) if len(labels) >= others else []


def _numbers_in_margin(lines: list[Line]) -> set[Line]:
    numbers = [line for line in lines if line.text.isdecimal() and len(line.text) < 6]
    if not numbers or not (prose := list(filter(is_wordy, lines))):
        return set()
    left, right = min(line.left for line in prose), max(line.right for line in prose)
    # A header may reach further out than the text does.
    if len(prose) > 8:
        left = sorted(line.left for line in prose)[2]
    return {line for line in numbers if line.right < left or line.left > right}


def _count_lines(numbers: set[Line], lines: list[Line]) -> bool:
    """Whether they rise evenly beside sentences that run on, unlike a table's first column."""
    values = sorted(int(line.text) for line in numbers)
    steps = Counter(after - before for before, after in pairwise(values))
    if len(values) < 3 or max(steps[1], steps[5], steps[10]) < 0.7 * len(values) - 1:
        return False
    prose = list(filter(is_wordy, lines))
    # A table's numbers count rows, which may be of several lines.
    low, high = (end(line.baseline for line in numbers) for end in (min, max))
    levels = {round(line.baseline) for line in prose if low < line.baseline < high}
    runs_on = sum(not line.text[0].isupper() for line in prose) > len(prose) / 3
    return runs_on and values[-1] - values[0] > 0.6 * len(levels)


def _without_stamps(pages: list[Page], usual_size: float) -> list[Page]:
    """A stamp is large or on most pages, and drawn over the text; or it is both large and on most pages."""
    repeats = Counter(key for page in pages for key in set(map(_place, page.lines)))
    stamps = set()
    for number, page in enumerate(pages):
        for line in page.lines:
            is_repeated = repeats[_place(line)] >= max(2, 0.8 * len(pages))
            if (is_repeated and line.size >= 1.5 * usual_size) or (
                ((is_repeated and number < 20) or line.size > 2 * usual_size)
                and len(line.text) > 2
                and len(page.lines) < 1000
                and any(
                    repeats[_place(each)] < repeats[_place(line)] or each.size < line.size / 2
                    for each in page.lines
                    if -0.4 * each.size < each.baseline - line.baseline < 0.6 * line.size
                    and min(each.right, line.right) - max(each.left, line.left) > each.size
                )
            ):
                stamps.add(_place(line))
    if not stamps:
        return pages
    return [page._replace(lines=[e for e in page.lines if _place(e) not in stamps]) for page in pages]


def _place(line: Line) -> tuple[str, float]:
    return line.text, line.baseline // 4


def _without_headers(pages: list[Page], usual_size: float) -> Iterator[list[Line]]:
    """Each page's lines but for its number, and its running headers and footers."""
    # From each end of a page inwards.
    ends = [
        [sorted(page.lines, key=lambda line: line.baseline, reverse=down)[:10] for down in (True, False)]
        for page in pages
    ]
    repeats = Counter(
        key
        for number, (top, bottom) in enumerate(ends)
        for key in {key for line in top + bottom for key in _header_keys(line, number, usual_size)}
    )
    titles = {line.text.casefold() for page in pages for line in page.lines if line.size > 1.1 * usual_size}
    # Left and right pages, and each chapter, may have headers of their own.
    running = 2 if len(pages) <= 5 else 3

    def is_running(line: Line, number: int, lines: list[Line]) -> bool:
        """Repeated, or a heading's words in smaller type: a short chapter's header appears only once."""
        return max(repeats[key] for key in _header_keys(line, number, usual_size)) >= running or (
            line is lines[0] and line.size <= 1.05 * usual_size and line.text.casefold() in titles
        )

    for number, (page, both) in enumerate(zip(pages, ends, strict=True)):
        furniture: list[Line] = []
        for edge, lines in zip((page.head, page.foot), both, strict=True):
            count = 0
            for index, line in enumerate(lines[:6], 1):
                inset = abs(line.baseline - edge) / (page.head - page.foot)
                if not (
                    _PAGE_NUMBER.fullmatch(line.text)
                    or (inset < _MARGIN and (is_running(line, number, lines) or line.text in ("i", "v", "x")))
                    or (inset < _EDGE and line.size < 0.85 * usual_size)
                ):
                    break
                if not any(_is_attached(line, inner) for inner in lines[index:]):
                    count = index
                elif line.text.isdecimal():
                    break
            furniture += lines[:count]
        yield [line for line in page.lines if line not in furniture]


def _is_attached(line: Line, inner: Line) -> bool:
    """Whether it belongs with the next line in, as a paragraph's or a table's lines do."""
    distance = abs(line.baseline - inner.baseline) / line.size
    is_row = len(line.cells) == len(inner.cells) > 1 and re.search(r"\d", line.text)
    is_alike = abs(line.size - inner.size) < 0.05 * line.size and line.overlaps(inner)
    return is_alike and 0.5 < distance < (2.5 if is_row else 1.5)


def _header_keys(line: Line, page: int, usual_size: float) -> Iterator[tuple[str | int, int]]:
    """What stays the same from page to page: its words, or how its number differs from the page's."""
    text, slot = line.text, round(line.baseline / 4)
    is_whole = (line.is_row or text.endswith(".")) and text.count(" ") > 4
    if is_turn_header(line) or (is_whole and not _NAMES_PAGE.search(text)):
        yield text, slot
    elif line.size < 0.95 * usual_size or line.cells or _NAMES_PAGE.search(text):
        yield _DIGITS.sub("", text), slot
    else:
        # In the text's own type, a figure that does not count the pages is content, as a balance is.
        yield text, slot
        for number in _DIGITS.finditer(text[:200]):
            yield f"{text[: number.start()]}\0{int(number[0]) - page}\0{text[number.end() :]}", slot
    ends = (line.cells[0], line.cells[-1]) if line.cells else ()
    for end in (*ends, text.rpartition(" ")[2]):
        if end.isdecimal() and len(end) < 5:
            yield int(end) - page, slot
