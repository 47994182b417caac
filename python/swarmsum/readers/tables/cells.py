"""A cell as text, though it may hold a list, HTML or entities."""

import re
from collections.abc import Iterator
from html import escape, unescape

from ..blocks import Piece, assemble, without_terminal_codes

_PAGE_START = re.compile(r"(?i)\s*<(p|div|html|!doctype|h\d|ul|ol|table)\b")
_CLOSING_TAG = re.compile(r"(?i)</(p|div|html|span|a|b|i|em|strong|s|del|strike|sup|sub|li|td|h\d|font)>")
_TAG_NAME = re.compile(r"</?([\w:-]+)")
# One between two words and spaces is spoken of.
_LINE_BREAK = re.compile(r"(?i:<br ?/?>)(?!(?<=[a-z] <br>) [a-z])")
# Issue trackers export Markdown. What stands between backticks is quoted.
_UNSEEN = re.compile(
    r"(?s)(`+[^`]{1,2000}`)|<!--.{0,2000}?-->|(?<![~\w])~~(?=[^\s~])[^~\n]{1,2000}(?<! )~~(?!~) ?"
)
_STRUCK_IN_SLACK = re.compile(r"(`+[^`]{1,2000}`)|(?<![^\s(])~(?![\s/])[^~\n]{1,500}(?<! )~(?![\w/]) ?")
# Unlike "> 5 ms", a quotation opens with a word.
_QUOTED_LINES = re.compile(r"(?m)(^> ?[^\W\d].*(?:\n>.*)*)")
# What a spreadsheet shows in place of a value.
_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]{2,8}\d{0,2});")


def cell_text(cell: object) -> str:
    """A cell as text. A list's items become paragraphs."""
    if isinstance(cell, str) and not (
        "<" in cell or "&" in cell or "\r" in cell or "\x1b" in cell or "~~" in cell
    ):
        return "" if cell in _ERRORS else cell.strip()
    if isinstance(cell, list):
        items = (item.get("text") if isinstance(item, dict) else item for item in cell)
        return "\n\n".join(filter(None, (cell_text(item) for item in items if not isinstance(item, dict))))
    text = "" if cell is None else without_terminal_codes(str(cell)).strip()
    if (pieces := cell_pieces(text)) is not None:
        return assemble(pieces, "").text
    # Web forms spell a line break as <br>.
    text = _ENTITY.sub(_character, _LINE_BREAK.sub("\n", _UNSEEN.sub(r"\1", text)).strip())
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _character(entity: re.Match[str]) -> str:
    # unescape would also find "&not" in "&notes;".
    return character if len(character := unescape(entity[0])) == 1 else entity[0]


def cell_pieces(cell: object) -> list[Piece] | None:
    """The blocks of a cell that is HTML, as help desks export them. Backticks mean that tags are quoted."""
    if not isinstance(cell, str) or "</" not in cell or not _CLOSING_TAG.search(cell):
        return None
    is_whole = _PAGE_START.match(cell)
    if not is_whole and "`" in cell:
        return None
    from ..marked.breaks import with_lines_apart
    from ..marked.walker import TAGS, parse, pieces_in

    if not is_whole:
        cell = _TAG_NAME.sub(lambda tag: tag[0] if tag[1].lower() in TAGS else escape(tag[0]), cell)
        cell = cell.replace("\n", "<br>")
    return list(with_lines_apart(pieces_in(parse(cell, "a cell"))))


def message_pieces(text: str, is_slack: bool) -> Iterator[Piece]:
    """A chat message's paragraphs. What it quotes is a note, since those are not its sender's words."""
    text = _STRUCK_IN_SLACK.sub(r"\1", text) if is_slack and "~" in text else text
    for index, part in enumerate(_QUOTED_LINES.split(text) if ">" in text else [text]):
        yield from [Piece(part, "note")] if index % 2 else map(Piece, part.split("\n\n"))
