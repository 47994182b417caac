"""Each form of a message's body as plain text, with quotations behind `>`."""

import re

# Noncharacters, which stand at the ends of each quotation while it goes through the walker.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_LONGEST_SIGNATURE = 300


def as_plain_text(markup: str, name: str) -> str:
    from ..marked.walker import parse, pieces_in

    page = parse(markup, name)
    # A long one, or one with nothing above it, has had the message typed into it.
    for signature in page.xpath(_SIGNATURES):
        above = signature.xpath("preceding-sibling::node()[normalize-space()][1]")
        if above and len("".join(signature.itertext())) < _LONGEST_SIGNATURE:
            signature.tag = "del"
    # Any other blockquote is the sender's own indented text.
    for quote in page.xpath("//blockquote[@type='cite' or contains(@class, 'quote')]"):
        for add, mark in ((quote.addprevious, _OPEN), (quote.append, _CLOSE)):
            edge = page.makeelement("p")
            edge.text = mark
            add(edge)
    depth = 0
    lines: list[str] = []
    for piece in pieces_in(page):
        if piece.text in (_OPEN, _CLOSE):
            depth += 1 if piece.text == _OPEN else -1
            continue
        text = piece.text.strip()
        if piece.kind == "item" and not re.match(r"\d+\. ", text):
            text = f"- {text}"
        after = [] if piece.kind in ("header", "row") else [""]
        lines += (
            f"{'>' * min(depth, 100)} {line}" if depth > 0 else line for line in [*text.split("\n"), *after]
        )
    return "\n".join(lines)


def unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on. Only deleting that space needs doing here."""
    return re.sub(r"(?m)(?<!^--) \n(?:>+ ?)?(?=.)", "", text) if deletes_space else text
