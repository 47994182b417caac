"""Each form of a message's body as plain text, with quotations behind `>`."""

import re
from typing import Any

# Noncharacters, which stand at the ends of each quotation and signature while it goes through the walker.
_QUOTED, _UNQUOTED, _SIGNED, _UNSIGNED = "\ufdd0\ufdd1\ufdd2\ufdd3"
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_LONGEST_SIGNATURE = 300


def as_plain_text(markup: str, name: str) -> str:
    from ..marked.walker import parse, pieces_in

    page = parse(markup, name)
    # A long one, or one with nothing above it, has had the message typed into it.
    for signature in page.xpath(_SIGNATURES):
        above = signature.xpath("preceding-sibling::node()[normalize-space()][1]")
        if above and len("".join(signature.itertext())) < _LONGEST_SIGNATURE:
            _enclose(signature, _SIGNED, _UNSIGNED)
    # Any other blockquote is the sender's own indented text.
    for quote in page.xpath("//blockquote[@type='cite' or contains(@class, 'quote')]"):
        _enclose(quote, _QUOTED, _UNQUOTED)
    depth, is_signature = 0, False
    lines: list[str] = []
    for piece in pieces_in(page):
        text = piece.text.strip()
        if text in (_QUOTED, _UNQUOTED):
            depth += 1 if text == _QUOTED else -1
            continue
        if text in (_SIGNED, _UNSIGNED):
            is_signature = text == _SIGNED
            text = "--" if is_signature else ""
        elif is_signature and text.startswith("--"):
            text = text.lstrip("- \n")
        elif piece.kind == "item" and not re.match(r"\d+\. ", text):
            text = f"- {text}"
        after = [] if is_signature or piece.kind in ("header", "row") else [""]
        lines += (
            f"{'>' * min(depth, 100)} {line}" if depth > 0 else line for line in [*text.split("\n"), *after]
        )
    return "\n".join(lines)


def _enclose(element: Any, *marks: str) -> None:
    for add, mark in zip((element.addprevious, element.append), marks, strict=True):
        edge = element.makeelement("p")
        edge.text = mark
        add(edge)


def unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on. Only deleting that space needs doing here."""
    return re.sub(r"(?m)(?<!^--) \n(?:>+ ?)?(?=.)", "", text) if deletes_space else text
