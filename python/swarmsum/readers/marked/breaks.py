"""Line breaks that a reader sees. Some end a statement, and others only wrap it."""

from collections.abc import Iterable, Iterator

from ... import _core
from ...text.cues import cue_words
from ..blocks import Piece, one_line


def with_lines_apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if "\n" not in piece.text or piece.kind not in ("paragraph", "item"):
            yield piece
            continue
        for index, text in enumerate(_passages(piece.text)):
            yield piece._replace(text=text, kind="paragraph" if index else piece.kind)


def in_one_cell(pieces: Iterable[Piece]) -> str:
    """With a semicolon between any two statements that nothing else parts."""
    *first, last = [one_line(text) for piece in pieces for text in _passages(piece.text)] or [""]
    return "".join(line + ("; " if line[-1:].isalnum() else " ") for line in first) + last


def _passages(text: str) -> list[str]:
    return _core.passages(text, cue_words("en", "joiners")) if "\n" in text else [text]
