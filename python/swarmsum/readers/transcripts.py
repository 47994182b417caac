"""Who speaks, in a page, a PDF or a Word file that holds a transcript or a printed thread."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from .. import _core
from .blocks import Piece


def with_speakers(pieces: list[Piece]) -> list[Piece]:
    """Cut at each turn and without the labels, if the same lines in a plain text would be a conversation."""
    labels = Counter(piece.text.partition(":")[0] for piece in pieces if ":" in piece.text)
    texts = [_as_plain_text(piece, labels) for piece in pieces]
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


def _as_plain_text(piece: Piece, labels: Counter[str]) -> str:
    if piece.kind != "heading":
        return f"{piece.text}\n\n" if piece.kind in ("paragraph", "item") else ""
    # A label in bold passes for a heading, and a title such as "Interview: the baker" for a label.
    label, colon, rest = piece.text.strip().partition(":")
    is_label = colon and (not rest or rest[0].isdecimal() or labels[label] > 1)
    return f"{piece.text}\n\n" if is_label else "# Heading\n\n"
