"""From the pieces that a reader finds to a document with blocks."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..records.document import Block, BlockKind, Document

GAP = "[…]"
"""Stands for what cannot be rendered as text."""
TICK_BOXES = ("☐", "☒", "☑")

# The patterns are compiled when first used, since plain text needs none.
# After a whole word, so not after an abbreviation or an initial.
SENTENCE_BREAK = (
    r"(?<!\S)[a-zà-ÿء-ي]{3,}(?<!etc)(?<!viz)(?<!approx)(?<!fig)[.!?؟](?=\s+[A-ZÀ-Þء-ي])|。(?![」』”）])"
)

UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f"
_WRAP_WITHOUT_SPACE = f"\n(?<=[{UNSPACED}]\n)(?=[{UNSPACED}])"
_SPACE_AT_WRAP = r"(?<![ \t])[ \t]*\n\s*"
# A terminal's codes for colours, cursor moves, titles and links.
_TERMINAL_CODE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\a\x1b\n]*+(?:\a|\x1b\\)|\(B)"

# Model-written: headings of what is not content, each with what most of its blocks then hold.
_NOT_CONTENT = [
    (
        r"(table of )?contents|list of (figures|tables)|inhalt(sverzeichnis)?|sommaire|table des matières"
        r"|(abbildungs|tabellen)verzeichnis|índice|((فهرس|قائمة|جدول) )?المحتويات|الفهرس|目录|目次",
        r"\A.{0,150}[^.!。]\Z",
    ),
    (
        r"(\w+ative )?references|bibliography|works cited|literature cited|literatur(verzeichnis)?"
        r"|bibliographie|références|referencias|bibliografía|(قائمة )?(المراجع|المصادر( والمراجع)?)|参考文献",
        r"\b(1[6-9]|20)\d\d[a-z]?\b|https?:|www\.|\A\[",
    ),
    (
        r"((\w+ ){0,3}index|register|stichwortverzeichnis|figures|tables|(فهرس|قائمة) (الأشكال|الجداول))",
        r"(, |\.\. ?|\. \. )\d+\Z",
    ),
    (r"foot ?notes|end ?notes|الهوامش", r"\S"),
    (
        r"licen[cs]e|copyright( notice)?|third.party (notices|licen[cs]es)|lizenz|licencia|الترخيص",
        r"(?i)licen[cs]ed under|copyright|©|public domain|\b(MIT|BSD|GPL|Apache|CC0|CC.BY)\b|warrant|hereby",
    ),
]
_NOT_CONTENT_HEADING = (
    r"(?i)(?:[\dIVX.]+ )?(?:"
    + "|".join(f"(?P<_{i}>{each})" for i, (each, _) in enumerate(_NOT_CONTENT))
    + "):?"
)

_LICENCE_HEADING = r"(?i)(\S+ ){0,6}licen[cs]es?(,? v\w*\.? ?[\d.]+)?"
_OF_A_LICENCE = r"(?i)\bthis licen[cs]e\b|these terms"
_GRANT = (
    r"(?i)permi(ssion is|tted to) (hereby )?(granted|copy)|redistribution and use in"
    r"|terms and conditions for (use|copying)"
)


class Piece(NamedTuple):
    """A block before it has a place in a text. An empty one keeps two tables apart."""

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0
    page: int | None = None
    speaker: str | None = None
    time: str | None = None


def assemble(pieces: Iterable[Piece], name: str, metadata: Any = None, **citation: Any) -> Document:
    parts: list[str] = []
    blocks: list[Block] = []
    end, in_table = 0, False
    for piece in _with_notes(list(pieces)):
        text = piece.text.strip("\n").rstrip() if piece.kind == "code" else one_line(piece.text)
        if text:
            gap = "" if not parts else "\n" if in_table and piece.kind == "row" else "\n\n"
            start = end + len(gap)
            end = start + len(text)
            parts += gap, text
            blocks.append(Block(start, end, *piece[1:]))
        in_table = bool(text) and piece.kind in ("header", "row")
    return Document("".join(parts), name, metadata, blocks=tuple(blocks), **citation)


def one_line(text: str) -> str:
    """With white space collapsed. In Chinese and Japanese, a line's end is not a space."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    if "\n" in text and not text.isascii():
        text = re.sub(_WRAP_WITHOUT_SPACE, "", re.sub(_SPACE_AT_WRAP, "\n", text))
    return " ".join(text.replace("\xad", "").split())


def without_terminal_codes(text: str) -> str:
    return re.sub(_TERMINAL_CODE, "", text) if "\x1b" in text else text


def unfenced(text: str) -> str:
    """Data that is copied from a chat or a wiki keeps its code fence."""
    return re.sub(r"\A```\w*|```\Z", "", text.rstrip()) if text.startswith("```") else text


def row_text(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def is_not_content(heading: str, texts: Sequence[str]) -> bool:
    """Whether a section is a contents page, references, notes or a licence, by its name and its text."""
    if not (match := re.fullmatch(_NOT_CONTENT_HEADING, heading.strip())):
        return False
    _, sign = _NOT_CONTENT[int(str(match.lastgroup)[1:])]
    return 2 * sum(re.search(sign, one_line(text)) is not None for text in texts) >= len(texts) > 0


def is_licence(heading: str, texts: Sequence[str]) -> bool:
    """Whether it is a public licence's own text, unlike a chapter on a pilot's licence."""
    is_named = "licen" in heading.lower() and re.fullmatch(_LICENCE_HEADING, heading.strip())
    return bool(is_named and re.search(_GRANT, one_line(" ".join(texts[:12])[:2000])))


def _with_notes(pieces: list[Piece]) -> list[Piece]:
    # A PDF's heading may look like any other line.
    starts = [
        index
        for index, each in enumerate(pieces)
        if each.kind == "heading" or (each.page and re.fullmatch(_NOT_CONTENT_HEADING, each.text))
    ]
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=False):
        texts = [each.text for each in pieces[start + 1 : end] if each.text]
        heading = pieces[start]
        if heading.kind == "note":
            continue
        opening = [each.text for each in pieces[start + 1 : start + 13]]
        is_appendix = start > 1 and is_licence(heading.text, opening)
        # A licence has headings of its own.
        while is_appendix and end < len(pieces):
            if 0 < pieces[end].level <= max(heading.level, 1) and not re.search(
                _OF_A_LICENCE, pieces[end].text
            ):
                break
            end += 1
        # A file that is nothing but a licence is there to be read.
        if is_appendix or (end - start < len(pieces) and is_not_content(heading.text, texts)):
            pieces[start:end] = [each._replace(kind="note") for each in pieces[start:end]]
    # A manual's title page grants its licence under no heading.
    for index, each in enumerate(pieces[:20] if len(pieces) > 100 else []):
        if each.text.startswith("Permission is granted to"):
            pieces[index] = each._replace(kind="note")
    return pieces
