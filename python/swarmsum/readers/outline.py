"""A long document as its sections."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ..errors import InputError
from ..records import Document
from .blocks import is_licence, is_not_content

_FENCE_OR_HEADING = re.compile(r"^ {0,3}(?:(`{3,}|~{3,})|(#{1,6})[ \t]+(\S.*))", re.M)
_LONG = 100_000
_FEW_HEADINGS = 3


class _Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str | None


def sections(document: Document) -> list[Document]:
    """`document` cut at the highest level of heading that occurs more than once.

    Each section has its heading as `title`, and whatever stands before the first has the document's own.
    Sections that hold only headings or notes, such as a contents page or a title page, are left out.
    """
    if not isinstance(document, Document):
        raise InputError(f"sections takes one Document, not {type(document).__name__}")
    headings = list(_headings(document))
    if not headings:
        return [document]
    counts = Counter(each.level for each in headings)
    level = min((each for each in counts if counts[each] > 1), default=max(counts))
    cuts = [_Heading(0, 0, 0, document.title)]
    cuts += (each for each in headings if each.level <= level)
    # Reversed, so that each section takes its own from the end.
    blocks, spans = list(reversed(document.blocks or ())), list(reversed(document.spans or ()))
    found = []
    for cut, end in zip(cuts, [*(each.start for each in cuts[1:]), len(document.text)], strict=True):
        start, own_blocks, own_spans = cut.start, [], []
        while blocks and blocks[-1].start < end:
            block = blocks.pop()
            own_blocks.append(block._replace(start=block.start - start, end=block.end - start))
        while spans and spans[-1][0] < end:
            first, last = spans.pop()
            own_spans.append((first - start, min(last, end) - start))
        if document.blocks is None:
            lines = [line for line in document.text[cut.end : end].splitlines() if line.strip()]
            title = cut.title or ""
            has_content = bool(lines) and not (is_not_content(title, lines) or is_licence(title, lines))
        else:
            content = [each for each in own_blocks if each.kind not in ("heading", "note")]
            text = " ".join(document.text[start + each.start : start + each.end] for each in content[:20])
            has_content = bool(content) and not (
                cut.level < level and content[0].page and _is_title_page(text)
            )
        if has_content:
            found.append(
                replace(
                    document,
                    text=document.text[start:end],
                    title=cut.title,
                    blocks=None if document.blocks is None else tuple(own_blocks),
                    spans=None if document.spans is None else tuple(own_spans),
                )
            )
    parts = (sections(each) if _outweighs_rest(each, document) else [each] for each in found)
    return list(chain.from_iterable(parts)) or [document]


def _outweighs_rest(section: Document, whole: Document) -> bool:
    """As a manual does among its appendices, or below its abstract."""
    share = len(section.text) / len(whole.text)
    if len(section.text) > _LONG:
        return 1 / 3 < share < 1
    return 2 / 3 < share < 1 and len(list(_headings(section))) > _FEW_HEADINGS


def _is_title_page(text: str) -> bool:
    """Whether it has only a few names and addresses, and no sentence."""
    return len(text) < 200 and not re.search(r"\w{4}[.!?؟](\s|$)|。", text)


def _headings(document: Document) -> Iterator[_Heading]:
    if document.blocks is not None:
        # The heading of a list of references is a note that keeps its level.
        for block in document.blocks:
            if block.kind == "heading" or block.level:
                yield _Heading(block.start, block.end, block.level, document.text[block.start : block.end])
        return
    fence = ""
    for match in _FENCE_OR_HEADING.finditer(document.text):
        if match[1]:
            fence = match[1] if not fence else "" if match[1].startswith(fence) else fence
        elif not fence:
            title = re.sub(r" #+$", "", match[3].strip())
            yield _Heading(match.start(), match.end(), len(match[2]), title)
