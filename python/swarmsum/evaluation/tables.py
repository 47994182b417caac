"""Rows of cells as a table for a terminal, Markdown or a notebook. The first row is the header."""

from collections.abc import Sequence
from html import escape

from ..report.escape import markdown_text, terminal_text


def text_table(rows: Sequence[Sequence[str]]) -> str:
    cells = [[terminal_text(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """Only the first column can hold a user's text."""
    header, *body = [f"| {' | '.join([markdown_text(name), *figures])} |" for name, *figures in rows]
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def html_table(rows: Sequence[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(terminal_text(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", cells) for cells in rows[1:])
    # The classes keep a notebook from reading the text between two dollar signs as mathematics.
    opening = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}<thead>{row('th', rows[0])}</thead><tbody>{body}</tbody></table>"
