"""Users' text stays text, wherever it is shown."""

import re

_SURROGATE = "[\ud800-\udfff]"
# Control characters other than tab and newline, which start a terminal's escape codes.
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f]"


def encodable(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text if text.isascii() else re.sub(_SURROGATE, "\ufffd", text)


def terminal_text(text: str) -> str:
    """`text` with U+FFFD for each character that a terminal would obey. Its length is kept."""
    return re.sub(_CONTROL, "\ufffd", encodable(text))


def csv_cell(text: str) -> str:
    """`text` as a cell that a spreadsheet will not run as a formula. Quoting is the CSV writer's job."""
    text = terminal_text(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def markdown_text(text: str) -> str:
    """`text` on one line, with a backslash before whatever Markdown would take as markup."""
    text = terminal_text(" ".join(text.split()))
    # An underscore between two letters or digits is never emphasis.
    text = re.sub(r"[\\`*\[\]<>|~$#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)", r"\\\g<0>", text)
    # These mean something only where a line starts: a list item, a rule or an underline.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)
