"""A message's HTML as plain text, with quotations behind `>` and the signature below `--`."""

import re

# Noncharacters, which stand at the ends of each quotation while it goes through the walker.
_QUOTED, _UNQUOTED = "\ufdd0\ufdd1"
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature']"
_LONGEST_SIGNATURE = 300
_DEEPEST = 100


def as_plain_text(markup: str, name: str) -> str:
    from ..marked.walker import parse, pieces_in

    page = parse(markup, name)
    # A long one, or one with nothing above it, has had the message typed into it.
    for signature in page.xpath(_SIGNATURES):
        above = signature.xpath("preceding-sibling::node()[normalize-space()][1]")
        if above and len("".join(signature.itertext())) < _LONGEST_SIGNATURE:
            text = "\n".join(each.text for each in pieces_in(signature)).lstrip("- \n")
            signature.clear(keep_tail=True)
            signature.tag, signature.text = "pre", f"--\n{text}"
    # Any other blockquote is the sender's own indented text.
    for quote in page.xpath("//blockquote[@type='cite' or contains(@class, 'quote')]"):
        for add, mark in ((quote.addprevious, _QUOTED), (quote.append, _UNQUOTED)):
            add(edge := quote.makeelement("p"))
            edge.text = mark
    depth = 0
    lines: list[str] = []
    for piece in pieces_in(page):
        if (text := piece.text.strip()) in (_QUOTED, _UNQUOTED):
            depth += 1 if text == _QUOTED else -1
            continue
        bullet = "- " if piece.kind == "item" and not re.match(r"\d+\. ", text) else ""
        gap = "" if piece.kind in ("header", "row") else "\n"
        marks = f"{'>' * min(depth, _DEEPEST)} " if depth > 0 else ""
        lines += (marks + line for line in f"{bullet}{text}{gap}".split("\n"))
    return "\n".join(lines)
