"""From HTML to typed pieces. Struck and hidden text, exponents and tables are handled here, once."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from lxml import etree

from ...errors import InputError
from ...records.document import BlockKind
from ..blocks import GAP, Piece, one_line, row_text, without_terminal_codes
from ..notation import formula, from_font, lowered, raised
from .css import StyleSheet, erase_blended_text, is_hidden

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
INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "br", "button", "cite", "code", "dfn", "em", "font", "i", "img"),
    *("ins", "kbd", "label", "mark", "math", "q", "ruby", "samp", "small", "span", "strong", "sub", "sup"),
    *("time", "tt", "u", "var", "wbr"),
}
TAGS = _BLOCKS | _UNSEEN | INLINE | {"tbody", "tfoot", "thead", "head", "picture"}

_SHIFTED = re.compile(r"(?i)vertical-align\s*:\s*(sup|sub)")
_LIFTED = re.compile(
    r"(?i)\bsup(er|erscript)?\b|(?<![\w-])top\s*:\s*-|vertical-align\s*:\s*(top|text-top|[\d.])"
)
_MARK_NAMES = re.compile(r"(?i)note|\b(fn|x?ref|cite|citation)")
_SIDE_NOTES = {"sidenote", "marginnote", "footnote"}
# Second copies, links to a heading or back from a note, and Word's comments.
_CLUTTER = {"katex-html", "headerlink", "mw-editsection", "footnote-backref", "msocomanchor", "msocomtxt"}
_BLOCK_STYLE = re.compile(r"(?i)display\s*:\s*block")
_PICTURE_FONT = re.compile(r"""(?i)font-family\s*:[\s"']*(symbol|wingdings)["']?\s*([,;]|$)""")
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


def parse(markup: str, name: str, parser_type: Any = etree.HTMLParser) -> Any:
    # Browsers read on after </html>, and let <s> hold paragraphs. libxml2 does neither.
    markup = re.sub(r"<(?i:/(?:body|html)\s*|wbr ?/?)>", "", without_terminal_codes(markup))
    markup = re.sub(r"<(/?)(?i:s(?:trike)?)(?=[\s>])", r"<\1del", markup)
    parser = parser_type(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The prefix keeps an empty text from being an error.
    page = etree.fromstring(b"<html>" + markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is nested too deeply: close its tags, or save it as plain text")
    return page


def pieces_in(page: Any) -> list[Piece]:
    """Every block of a parsed page. In their text, only a line break that is seen is a newline."""
    return walked(page)[0]


def walked(page: Any) -> tuple[list[Piece], list[Any]]:
    """The pieces, and the element that holds each.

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
    return walker.pieces, walker.holders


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
        role = self._role(element) if element.attrib else element.tag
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

    def _role(self, element: Any) -> str:
        """The tag that an element acts as, given its attributes."""
        tag: str = element.tag
        classes, style = element.get("class", ""), self._styles.of(element)
        if font := _PICTURE_FONT.search(f"{style};font-family:{element.get('face')}"):
            # Mail programs also leave these fonts on whole lines, which no browser then draws in them.
            text = element.text or ""
            element.text = from_font(text, font[1]) if 0 < len(text.strip()) < 4 else element.text
        # A formula is often given twice: drawn for the eye, and as MathML for a screen reader.
        if is_hidden(element, style) and tag not in ("html", "body") and not _is_spoken_formula(element):
            return "del"
        if tag == "img" and re.search(r"(?i)math|tex\b|equation|formula", classes):
            return "del" if "fallback" in classes else "gap"
        if tag == "script" and element.get("type", "").startswith("math/"):
            drawn = element.getprevious()
            return "del" if drawn is not None and "MathJax" in drawn.get("class", "") else "gap"
        if classes in ("num", "den") and "frac" in element.getparent().get("class", ""):
            return "sup" if classes == "num" else "sub"
        if classes in _CLUTTER:
            return "del"
        if tag == "a" and "#" in element.get("href", "") and self._is_note_mark(element):
            return "del"
        # What a number that touches the text is, only its name or its style can say.
        if tag in INLINE and self._touches_a_word() and _is_small_number(element):
            if _MARK_NAMES.search(f"{classes} {element.get('role')}"):
                return "del"
            if _LIFTED.search(f"{classes};{style}"):
                return "sup"
        if tag == "span" and classes in _SIDE_NOTES:
            return "side note"
        if tag == "span" and (shifted := _SHIFTED.search(style)):
            return shifted[1].lower()
        return "div" if tag == "span" and _BLOCK_STYLE.search(style) else tag

    def _picture(self, element: Any) -> str:
        """An emoji's own character, an empty box, or a gap where a sentence has a formula or a sign."""
        if re.fullmatch(r"[^\w\0-\x7f]+", alternative := element.get("alt", "")):
            return str(alternative)
        if element.get("type") in ("checkbox", "radio", "hidden"):
            is_open = element.get("type") == "checkbox" and element.get("checked") is None
            return "☐ " if is_open and self._marker is not None else ""
        around = f"{self._text[-1][-9:] if self._text else ''}\0{(element.tail or '')[:9]}"
        return GAP if _INSIDE_SENTENCE.search(around) else ""

    def _is_note_mark(self, link: Any) -> bool:
        if (self._open and self._open[-1][0] == "sup") or (
            len(link) == 1 and link[0].tag == "sup" and not link.text
        ):
            return True
        # A note opens with its mark.
        if self._kind == "note" and not "".join(self._text[-2:]).strip() and (link.text or "").isdecimal():
            return True
        # An unraised number is a mark only where it touches the word before it.
        return self._touches_a_word() and re.fullmatch(r"\[\d+\]|\d{1,3}|[¶#]", link.text or "") is not None

    def _touches_a_word(self) -> bool:
        return bool(self._text) and self._text[-1][-1:].strip() not in "([§-–#/$€£"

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
            text = " ".join(one_line(each.text) for each in pieces)
            if (rows := _number(cell, "rowspan")) > 1 and len(texts) < _WIDEST_SPAN:
                table.above[len(texts)] = text, min(rows, _WIDEST_SPAN) - 1
            texts += [text, *[""] * (min(_number(cell, "colspan"), _WIDEST_SPAN) - 1)]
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


def _is_small_number(element: Any) -> bool:
    return re.fullmatch(r"\[?[-−]?\d{1,3}\]?", "".join(islice(element.itertext(), 4))) is not None


def _is_spoken_formula(element: Any) -> bool:
    return "mathml" in element.get("class", "").lower() or element.tag == "mjx-assistive-mml"


def _number(element: Any, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 10 else default
