"""From HTML to typed pieces. Struck and hidden text, exponents and tables are handled here, once."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from ...errors import InputError
from ...records.document import BlockKind
from ..blocks import GAP, Piece, one_line, row_text, without_terminal_codes
from ..notation import formula, lowered, raised
from ..note_marks import without_endnote_marks
from .blending import erase_blended_text
from .breaks import in_one_cell
from .css import StyleSheet
from .roles import INLINE, role_of

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KINDS: dict[str, BlockKind] = {"pre": "code", "figcaption": "caption", "caption": "caption"}
_KINDS.update(dict.fromkeys(_HEADINGS, "heading"))
_BLOCKS = {
    *_KINDS,
    *("html", "body", "main", "article", "section", "header", "footer", "nav", "aside", "div", "center", "p"),
    *("blockquote", "address", "details", "summary", "figure", "hr", "form", "fieldset", "legend", "hgroup"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "th", "td"),
}
_UNSEEN = {
    *("del", "s", "strike", "title", "script", "style", "template", "noscript", "rt", "rp"),
    *("svg", "canvas", "iframe", "video", "audio", "select", "textarea", "datalist"),
}
TAGS = _BLOCKS | _UNSEEN | INLINE | {"tbody", "tfoot", "thead", "head", "picture"}

# Browsers read on after </html>, and let <s> hold paragraphs. libxml2 does neither.
_IGNORED_TAG = re.compile(r"<(?i:/(?:body|html)\s*|wbr ?/?)>")
_STRIKE_TAG = re.compile(r"<(/?)(?i:s(?:trike)?)(?=[\s>])")
_EMOJI = re.compile(r"[^\w\0-\x7f]+")
# The text on either side of a picture, for which NUL stands.
_INSIDE_SENTENCE = re.compile(r"(\w\s+|[぀-鿿])\0(\s*[.,;，。぀-鿿]|\s+[^\W\dA-Z_])")
_PICTURES = {"img", "svg", "canvas", "object", "select", "input"}
_NOTE_NAMES = {
    *("footnote", "footnotes", "endnotes", "references", "reflist", "bibliography"),
    *("sdfootnote", "sdendnote", "ftn", "edn"),
    *("toc", "table-of-contents"),
    *("doc-footnote", "doc-endnotes", "doc-bibliography", "doc-toc"),
}
_REWRITTEN = {"del", "rt", "rp", "math", "gap", "sup", "sub"}
# A longer row is prose that was laid out in a table.
_LONGEST_ROW = 600
_WIDEST_SPAN = 50
_LONGEST_SHARED_CELL = 40
# An icon that fills a cell, such as a tick, is read by its name.
_LONGEST_ICON_NAME = 15
_IS_LABELLED = etree.XPath(
    "boolean((parent::label | following-sibling::*[1][self::label])[contains(normalize-space(), ' ')])"
)


def parse(markup: str, name: str, parser_type: Any = etree.HTMLParser) -> Any:
    markup = _STRIKE_TAG.sub(r"<\1del", _IGNORED_TAG.sub("", without_terminal_codes(markup)))
    parser = parser_type(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The prefix keeps an empty text from being an error.
    page = etree.fromstring(b"<html>" + markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is nested too deeply: close its tags, or save it as plain text")
    return page


def pieces_in(page: Any) -> list[Piece]:
    """Every block of a parsed page. In their text, only a line break that is seen is a newline."""
    pieces, _, marks = walked(page)
    return without_endnote_marks(pieces, marks)


def walked(page: Any) -> tuple[list[Piece], list[Any], set[str]]:
    """The pieces, the element that holds each, and the notes' marks that have been left out.

    The page is left with what is hidden removed and its exponents spelt out, so that it reads as they do.
    """
    styles = StyleSheet(page)
    erase_blended_text(page, styles)
    walker = _Walker(styles)
    events = etree.iterwalk(page, events=("start", "end"))
    for event, element in events:
        if event == "end":
            walker.leave(element)
        elif not walker.enter(element):
            events.skip_subtree()
    return walker.pieces, walker.holders, walker.marks


@dataclass
class _Table:
    cells: list[tuple[Any, list[Piece]]] = field(default_factory=list)
    """The open row's."""
    above: dict[int, tuple[str, int]] = field(default_factory=dict)
    """By column: a cell that reaches down from an earlier row, and how many more rows it fills."""


class _Walker:
    def __init__(self, styles: StyleSheet) -> None:
        self.pieces: list[Piece] = []
        self.holders: list[Any] = []
        self.marks: set[str] = set()
        self._blocks: list[Any] = []
        """Those of the open elements that are blocks."""
        self._styles = styles
        self._text: list[str] = []
        self._kind: BlockKind = "paragraph"
        self._level = 0
        self._marker: str | None = None
        """What opens the list item whose first text is still to come."""
        self._numbers: Counter[Any] = Counter()
        self._tables = [_Table()]
        self._open: list[tuple[str, BlockKind, int, int, int]] = []
        """Each open element's role, and the kind, level and counts of pieces and texts when it began."""

    def enter(self, element: Any) -> bool:
        """Whether what the element holds is to be walked."""
        role = element.tag
        if element.attrib or element in self._styles.hidden:
            before, outer = self._text[-1] if self._text else "", self._open[-1][0] if self._open else ""
            opens_a_note = self._kind == "note" and not "".join(self._text[-2:]).strip()
            role = role_of(element, self._styles.of(element), before, outer, opens_a_note)
        if role in _BLOCKS:
            self._end_piece()
        self._open.append((role, self._kind, self._level, len(self.pieces), len(self._text)))
        if role in _PICTURES:
            self._add(self._picture(element))
        if role in _UNSEEN:
            return False
        if role in _BLOCKS:
            self._blocks.append(element)
            self._start_block(element, role)
        elif role == "br":
            # Two line breaks in a row are how many pages end a paragraph.
            if self._kind != "code" and "".join(self._text[-2:]).rstrip(" \t\xa0").endswith("\n"):
                self._end_piece()
            self._text.append("\n")
        elif role in ("math", "gap"):
            self._text.append(formula(element) if role == "math" else GAP)
            return False
        elif role == "q":
            self._text.append("“")
        self._add(element.text)
        return True

    def leave(self, element: Any) -> None:
        role, kind, level, pieces, texts = self._open.pop()
        if role in _BLOCKS:
            self._end_piece()
            self._kind, self._level = kind, level
            self._end_block(self._blocks.pop(), role, pieces)
        elif role in ("sup", "sub") and pieces == len(self.pieces):
            text, before = "".join(self._text[texts:]), "".join(self._text[max(texts - 1, 0) : texts])
            # A mark may stand between spaces, where an isotope's number touches the next word.
            before = before.rstrip() if (element.tail or " ")[0].isspace() else before
            self._text[texts:] = [raised(text, before) if role == "sup" else lowered(text)]
            self.marks.update(() if self._text[-1].strip() else re.findall(r"\w+", text))
        elif role == "side note" and pieces == len(self.pieces):
            self.pieces.append(Piece("".join(self._text[texts:]), "note"))
            self.holders.append(self._blocks[-1])
            del self._text[texts:]
        elif role == "q":
            self._text.append("”")
        if role in _REWRITTEN and pieces == len(self.pieces):
            element.clear(keep_tail=True)
            with suppress(ValueError):
                element.tag, element.text = "span", "".join(self._text[texts:])
        self._add(element.tail)

    def _picture(self, element: Any) -> str:
        """An emoji's own character, an empty box, or a gap where a sentence has a formula or a sign."""
        if _EMOJI.fullmatch(alternative := element.get("alt", "")):
            return str(alternative)
        if element.get("type") in ("checkbox", "radio", "hidden"):
            # Pages also use one that has no words to open a menu.
            is_asked = self._marker is not None or (element.tail or "").strip() or _IS_LABELLED(element)
            is_open = element.get("type") != "hidden" and element.get("checked") is None
            return "☐ " if is_asked and is_open else ""
        if self._blocks[-1].tag == "td" and not "".join(self._blocks[-1].itertext()).strip():
            name = alternative or element.get("aria-label") or element.get("title") or ""
            return name if 0 < len(name) <= _LONGEST_ICON_NAME else ""
        around = f"{self._text[-1][-9:] if self._text else ''}\0{(element.tail or '')[:9]}"
        return GAP if _INSIDE_SENTENCE.search(around) else ""

    def _start_block(self, element: Any, role: str) -> None:
        if role in _KINDS and self._kind != "note":
            self._kind, self._level = _KINDS[role], _HEADINGS.get(role, 0)
        if element.attrib:
            # An id is often made from a heading, which may be "References" over any subject.
            names = f"{element.get('class')} {element.get('role')}".split()
            names += {element.get("id", "").rstrip("0123456789")} - {"references"}
            if not _NOTE_NAMES.isdisjoint(names) and role not in ("html", "body", *_HEADINGS):
                self._kind = "note"
            elif "caption" in element.get("class", "").split():
                self._kind = "caption"
        if role == "table":
            self._tables.append(_Table())
        elif role == "li":
            self._marker, parent = "", element.getparent()
            if parent.tag == "ol" and parent.get("type", "1") == "1" and parent.get("reversed") is None:
                first = self._numbers[parent] + 1 if parent in self._numbers else _number(parent, "start")
                self._numbers[parent] = _number(element, "value", first)
                self._marker = f"{self._numbers[parent]}. "

    def _end_block(self, element: Any, role: str, first: int) -> None:
        if role == "li":
            self._marker = None
        elif role in ("td", "th") and element.getparent().tag == "tr":
            self._tables[-1].cells.append((element, self.pieces[first:]))
        elif role == "tr":
            self._end_row(element, first)
        elif role == "table":
            self._tables.pop()
            self.pieces.append(Piece(""))
            self.holders.append(element)

    def _end_row(self, row: Any, first: int) -> None:
        """Make one piece of the row's, unless the table only lays out a page."""
        table, inside = self._tables[-1], self.pieces[first:]
        cells, table.cells = table.cells, []
        above, table.above = table.above, {i: (t, n - 1) for i, (t, n) in table.above.items() if n > 1}
        if (
            len(cells) + len(above) < 2
            or len(inside) != sum(len(pieces) for _, pieces in cells)
            or sum(len(each.text) for each in inside) > _LONGEST_ROW
            or any(each.kind not in ("paragraph", "item") or not each.text for each in inside)
            or any(each.get("role") == "presentation" for each in row.iterancestors("table"))
        ):
            return
        texts: list[str] = []
        for cell, pieces in cells:
            while len(texts) in above:
                texts.append(above[len(texts)][0])
            text = in_one_cell(pieces)
            if (rows := _number(cell, "rowspan")) > 1 and len(texts) < _WIDEST_SPAN:
                table.above[len(texts)] = text, min(rows, _WIDEST_SPAN) - 1
            # A value that spans columns holds for each. A row's label does not.
            spanned = text if texts and len(text) < _LONGEST_SHARED_CELL else ""
            texts += [text, *[spanned] * (min(_number(cell, "colspan"), _WIDEST_SPAN) - 1)]
        while len(texts) in above:
            texts.append(above[len(texts)][0])
        is_header = row.getparent().tag == "thead" or all(
            cell.tag == "th" or not text for cell, text in cells
        )
        if inside:
            self.pieces[first:] = [Piece(row_text(texts), "header" if is_header else "row")]
            self.holders[first:] = [row]

    def _add(self, text: str | None) -> None:
        if text and "\n" in text and self._kind != "code":
            self._text.append(one_line(f".{text}.")[1:-1])
        elif text:
            self._text.append(text)

    def _end_piece(self) -> None:
        text = "".join(self._text)
        self._text.clear()
        if not text or text.isspace():
            return
        kind = self._kind
        if self._marker is not None and kind == "paragraph":
            text, kind = self._marker + text.lstrip(), "item"
        self._marker = None
        self.pieces.append(Piece(text, kind, self._level))
        self.holders.append(self._blocks[-1])


def _number(element: Any, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 10 else default
