"""Who speaks, in a page, a PDF or a Word file that holds a transcript or a printed thread."""

from bisect import bisect_right
from itertools import accumulate

from .. import _core
from .blocks import Piece


def with_speakers(pieces: list[Piece]) -> list[Piece]:
    """Cut at each turn and without the labels, if the same lines in a plain text would be a conversation."""
    texts = list(map(_as_plain_text, pieces))
    if not (turns := _core.turns("".join(texts))):
        return pieces
    ends = [end for _, end, *_ in turns]
    found = []
    for piece, text, start in zip(pieces, texts, accumulate(map(len, texts), initial=0), strict=False):
        if not text.startswith(piece.text + "\n"):
            found.append(piece)
            continue
        index = bisect_right(ends, start)
        while index < len(turns) and turns[index][0] < start + len(piece.text):
            first, last, is_aside, speaker, time = turns[index]
            said, kind = piece.text[max(first - start, 0) : last - start], "note" if is_aside else piece.kind
            found.append(piece._replace(text=said, kind=kind, speaker=speaker, time=time))
            index += 1
    return found


def _as_plain_text(piece: Piece) -> str:
    # A name in bold, with its colon or its time, passes for a heading.
    if piece.kind in ("paragraph", "item") or (piece.kind == "heading" and ":" in piece.text):
        return f"{piece.text}\n\n"
    return "# Heading\n\n" if piece.kind == "heading" else ""
