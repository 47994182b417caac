"""From pages of lines to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .lines import Line, Page

# Headers and footers are looked for in this share of the page's height, at each end.
_MARGIN = 0.15
# Small print this close to the edge is a header even if it is never repeated.
_EDGE = 0.05
_PAGE_NUMBER = re.compile(r"[-–—\[ ]*((page|صفحة) ?)?\d{1,4}( ?(/|of|من) ?\d+)?[-–—\] ]*", re.I)
_BULLET = re.compile("[•◦▪‣●■\uf0a7\uf0b7]\\s*")
_NUMBERED = re.compile(r"(\d{1,2}[.)]|[-–*])\s")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)-\n(\w+)")


def paragraphs(pages: list[Page]) -> list[str]:
    lines = list(_body(pages))
    if not lines:
        return []
    drops = sorted(drop for pair in pairwise(lines) if (drop := _drop(*pair)) > 0.8)
    spacing = drops[len(drops) // 4] if drops else 1.2
    pieces = [lines[0].text]
    for index, (above, line) in enumerate(pairwise(lines)):
        measure = max(each.width for each in lines[max(index - 1, 0) : index + 3])
        pieces += "\n\n" if _starts_paragraph(above, line, spacing, measure) else "\n", line.text
    text = _join_broken_words("".join(pieces))
    return [each[bullet.end() :] if (bullet := _BULLET.match(each)) else each for each in text.split("\n\n")]


def _body(pages: list[Page]) -> Iterator[Line]:
    """Every line but page numbers and the running headers and footers."""
    sizes = [line.size for page in pages for line in page.lines]
    usual_size = median(sizes) if sizes else 0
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

    for page in pages:
        furniture = set()
        for downwards in (True, False):
            for line in sorted(page.lines, key=lambda line: line.baseline, reverse=downwards)[:6]:
                inset = (page.height - line.baseline if downwards else line.baseline) / page.height
                if not (
                    _PAGE_NUMBER.fullmatch(line.text)
                    or (inset < _MARGIN and is_running(line))
                    or (inset < _EDGE and line.size < 0.85 * usual_size)
                ):
                    break
                furniture.add(line)
        yield from (line for line in page.lines if line not in furniture)


def _header_key(line: Line) -> tuple[str, int]:
    """What stays the same from page to page: all but the page number, unless the line is a sentence."""
    is_sentence = (
        len(line.text.split()) > 5 and line.text.endswith(".") and not re.search(r"(?i)page \d", line.text)
    )
    return line.text if is_sentence else re.sub(r"\d+", "", line.text), round(line.baseline / 4)


def _drop(above: Line, line: Line) -> float:
    """How far down the next line is, in font sizes. It is negative at a new column or page."""
    return (above.baseline - line.baseline) / line.size


def _starts_paragraph(above: Line, line: Line, spacing: float, measure: float) -> bool:
    if _BULLET.match(line.text) or abs(above.size - line.size) > 0.1 * line.size:
        return True
    if line.text[:1].islower():
        return False
    is_item = _NUMBERED.match(line.text) is not None and above.width < 0.9 * measure
    return is_item or _drop(above, line) > 1.25 * spacing or above.width < 0.65 * measure


def _join_broken_words(text: str) -> str:
    """Drop a hyphen at a line's end if it only breaks a word. The rest of the text is the dictionary."""
    words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).casefold()))

    def evidence(match: re.Match[str]) -> int:
        """1 for a word that was broken, -1 for one with a hyphen of its own, and 0 if nothing shows which."""
        head, tail = match[1].casefold(), match[2].casefold()
        if head + tail in words:
            return 1
        is_compound = f"{head}-{tail}" in words or (head in words and tail in words)
        return -1 if is_compound or not (head.isalpha() and match[2].islower()) else 0

    # Many producers never break words, and then every hyphen is the author's.
    breaks_words = any(evidence(match) > 0 for match in _BROKEN_WORD.finditer(text))

    def joined(match: re.Match[str]) -> str:
        return match[1] + ("" if evidence(match) + breaks_words > 0 else "-") + match[2]

    return _BROKEN_WORD.sub(joined, text)
