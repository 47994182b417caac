"""What is printed on a page but is no part of the text: headers, footers, stamps and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from .columns import in_reading_order, is_wordy, with_gaps_filled
from .lines import Line, Page

# Headers and footers are looked for in this share of the page's height, at each end.
_MARGIN = 0.15
# Small print this close to the edge is a header even if it is never repeated.
_EDGE = 0.05
_PAGE_NUMBER = re.compile(
    r"(?i:[-–—\[ ]*((page|صفحة) ?)?\d{1,4}( ?(/|of|من) ?\d+)?[-–—\] ]*)"
    r"|(?=..)c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})"
)


def body_lines(pages: list[Page], usual_size: float) -> Iterator[list[Line]]:
    """Each page's own lines, in reading order."""
    margins = [_numbers_in_margin(page.lines) for page in pages]
    are_numbered = any(
        _count_lines(numbers, page.lines) for numbers, page in zip(margins, pages, strict=True)
    )
    ordered = [
        page._replace(lines=in_reading_order([e for e in page.lines if not (are_numbered and e in numbers)]))
        for numbers, page in zip(margins, pages, strict=True)
    ]
    return map(with_gaps_filled, _without_headers(ordered, usual_size))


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
    return sum(not line.text[0].isupper() for line in prose) > len(prose) / 3


def _without_headers(pages: list[Page], usual_size: float) -> Iterator[list[Line]]:
    """Each page's lines but for its number, running headers and footers, and stamps."""
    repeats = Counter(key for page in pages for key in {_header_key(line) for line in page.lines})
    # Left and right pages, and each chapter, may have headers of their own.
    running = 2 if len(pages) <= 5 else 3
    slots = {slot for (_, slot), count in repeats.items() if count >= running}

    def is_running(line: Line) -> bool:
        """Repeated, or with a page number where others are: a short chapter's header appears only once."""
        key = _header_key(line)
        return repeats[key] >= running or (
            key[1] in slots and re.search(r"\D \d{1,3}$", line.text) is not None
        )

    def is_stamp(line: Line, page: Page) -> bool:
        """Large, and either on most pages or drawn over the text."""
        if line.size < 1.5 * usual_size:
            return False
        if line.size > 2 * usual_size and len(line.text) > 2 and len(page.lines) < 1000:
            under = (each for each in page.lines if 0 <= each.baseline - line.baseline < 0.6 * line.size)
            if any(
                each.size < line.size / 2 and each.left < line.right and line.left < each.right
                for each in under
            ):
                return True
        return stamps[line.text, round(line.baseline / 4)] >= max(2, 0.8 * len(pages))

    stamps = Counter(key for page in pages for key in {(e.text, round(e.baseline / 4)) for e in page.lines})
    for page in pages:
        furniture = set()
        for downwards in (True, False):
            for line in sorted(page.lines, key=lambda line: line.baseline, reverse=downwards)[:10]:
                inset = (page.height - line.baseline if downwards else line.baseline) / page.height
                if not (
                    _PAGE_NUMBER.fullmatch(line.text)
                    or (inset < _MARGIN and (is_running(line) or line.text in ("i", "v", "x")))
                    or (inset < _EDGE and line.size < 0.85 * usual_size)
                ):
                    break
                furniture.add(line)
        yield [line for line in page.lines if line not in furniture and not is_stamp(line, page)]


def _header_key(line: Line) -> tuple[str, int]:
    """What stays the same from page to page: all but the page number, unless the line is a sentence."""
    is_sentence = (
        len(line.text.split()) > 5 and line.text.endswith(".") and not re.search(r"(?i)page \d", line.text)
    )
    return line.text if is_sentence else re.sub(r"\d+", "", line.text), round(line.baseline / 4)
