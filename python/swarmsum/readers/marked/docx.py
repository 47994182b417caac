"""Word documents as HTML: the body with tracked changes accepted, and then its notes."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from typing import Any
from zipfile import ZipFile

from ...errors import InputError
from ...records import Document
from ..archives import attributes, opened, parsed, parsed_in_turn, related
from ..blocks import GAP, assemble
from ..citing import citation
from ..colours import WHITE, blends_in, colour, what_is_seen
from ..decoding import decode
from ..notation import formula, from_font
from ..source import Source
from ..transcripts import with_speakers
from .breaks import with_lines_apart
from .walker import parse, pieces_in
from .word_styles import LOOKS, UNKNOWN, Properties, Styles, properties
from .word_tables import table_html

# Deleted and moved text, a text box's second copy, phonetic guides, and formatting (whose tab is a tab stop).
_NOT_TEXT = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-", "OLEObject": GAP}
# With a space, "120" and "450" would be one number. A section's own opens its line.
_TAB_IN_FIGURES = re.compile(r"(?<=\s)([\d.,]*\d)\t+(?=\d)")
# How these are typed without a key for them.
_UNDERLINED = {"+": "±", "<": "≤", ">": "≥"}
_FIELD_PARTS = {"fldChar", "instrText", "fldSimple"}
_CITING = re.compile(r"\b(ADDIN|CITATION|NOTEREF|REF)\b")
_UNSEEN = ("vanish", "strike", "dstrike")
_OFF = {None, "0", "false", "off"}
_FIELD_WITHOUT_TEXT = re.compile(r"(?i)\s*(EQ|SYMBOL)\b")
_HEADING_STYLE = re.compile(r"heading ?([1-9])")
# In half-points. Less only adjusts the look of a line.
_FAR_POSITION = re.compile(r"-2|-?([3-9]|\d\d)")
_ELEMENTS = {
    r"title": "h1",
    r"caption": "figcaption",
    r"toc ?(\d|heading)|contents \d|table of figures|bibliography": 'p class="toc"',
    r"(source ?)?code( ?block)?|html ?preformatted|preformatted ?text|macro( ?text)?": "pre",
}


def documents(source: Source) -> list[Document]:
    with opened(source, "DOCX") as archive:
        package = related(archive, "")
        main = package.get("officeDocument", "word/document.xml")
        if main not in archive.namelist() or main.startswith(("xl/", "ppt/")):
            raise InputError(f"{source.name} is an archive but no Word document: unpack it first")
        body = _Body(source.name, archive, main)
        markup = "".join(map(body.html, _top_level(archive, main))) + body.carried + body.notes()
        core = parsed(archive, package.get("core-properties"))
    pieces = pieces_in(parse(markup.replace("</pre><pre>", "\n"), source.name))
    # python-docx stamps every file with the date of its template.
    is_template = core.findtext("{*}creator") == "python-docx"
    cited = citation(
        core.findtext("{*}title"), core.findtext("{*}creator"), is_template or core.findtext("{*}created")
    )
    cited["title"] = cited["title"] or citation(body.title)["title"]
    document = assemble(with_lines_apart(with_speakers(pieces)), source.name, **cited)
    if not document.text:
        raise InputError(f"{source.name} has no text: if it holds scanned pages, run OCR on them first")
    return [document]


def _top_level(archive: ZipFile, part: str) -> Iterator[Any]:
    """Streams the body, dropping each paragraph or table once it is read."""
    for element in parsed_in_turn(archive, part, "p", "tbl", "sdt", "customXml", "altChunk", "background"):
        if (parent := element.getparent()) is not None and parent.tag.endswith(("body", "document")):
            yield element
            element.clear()
            del parent[: parent.index(element)]


class _Body:
    def __init__(self, name: str, archive: ZipFile, main: str) -> None:
        self.title = ""
        self.carried = ""
        """The text of a paragraph that runs on into the next: a drop cap, or one whose end was deleted."""
        self._name, self._archive = name, archive
        self._parts = cache(lambda: related(archive, main))
        self._styles = Styles(archive, self._part)
        self._notes: set[tuple[str, str | None]] = set()
        """The kind and id of each note that the text refers to."""
        self._paper = WHITE
        self._ground: str | None = None
        """The colour of the cell or box that is being read, if it has one."""
        self._is_over_picture = False
        self._boxes: list[str] = []
        self._fields: list[str] = []
        """The start of the code of each field that is open."""

    def _part(self, role: str) -> str:
        usual = f"word/{role}.xml"
        return usual if usual in self._archive.namelist() else self._parts().get(role, usual)

    def notes(self) -> str:
        notes = [
            note
            for kind in sorted({kind for kind, _ in self._notes}, reverse=True)
            for note in parsed_in_turn(self._archive, self._part(f"{kind}s"), kind)
            if (kind, attributes(note).get("id")) in self._notes
        ]
        return f'<div class="footnotes">{"".join(map(self.html, notes))}</div>' if notes else ""

    def html(self, element: Any) -> str:
        name = element.tag.rpartition("}")[2]
        if name == "p":
            return self._paragraph(element)
        if name == "tbl":
            return table_html(element, self._styles, self._html_on)
        if name == "altChunk":
            return self._embedded(self._parts()[attributes(element)["id"]])
        if name == "sdt" and _is_unfilled(element):
            return ""
        if name == "background":
            self._paper = UNKNOWN if len(element) else attributes(element).get("color", WHITE)
        return "" if name in _NOT_TEXT else "".join(map(self.html, element))

    def _html_on(self, ground: str | None, element: Any) -> str:
        outer, self._ground = self._ground, ground or self._ground
        markup, self._ground = self.html(element), outer
        return markup

    def _embedded(self, part: str) -> str:
        if not part.endswith((".htm", ".html", ".xhtml")):
            raise InputError(f"{self._name} has an embedded part that is not read: save it again in Word")
        return f"<div>{decode(self._archive.read(part), self._name)}</div>"

    def _diagram(self, link: str) -> str:
        """The labels of a SmartArt diagram, as a list."""
        labels = parsed(self._archive, self._parts().pop(link, None)).iter("{*}p")
        return "".join(f"<li>{escape(''.join(each.itertext()))}</li>" for each in labels)

    def _paragraph(self, paragraph: Any) -> str:
        own = properties(paragraph[0]) if len(paragraph) and paragraph[0].tag.endswith("}pPr") else {}
        style = self._styles.of(own.get("pStyle"))
        if "shd" in own:
            style = style | {"shd": own["shd"]}
        outer, self._boxes = self._boxes, []
        # Word splits runs anywhere, even inside an exponent.
        parts, shift = [self.carried], ""
        for tag, run in self._runs(paragraph, style):
            # A raised citation is a note's mark.
            if tag == "sup" and any(map(_CITING.search, self._fields[-3:])):
                continue
            if tag != shift:
                parts += shift and f"</{shift}>", tag and f"<{tag}>"
            parts.append(run)
            shift = tag
        text = "".join(parts) + (shift and f"</{shift}>")
        text = _TAB_IN_FIGURES.sub(r"\1 | ", text) if "\t" in text else text
        boxes, self._boxes = "".join(self._boxes), outer
        is_joined = ("rPr" in own and next(paragraph[0].iter("{*}del"), None) is not None) or (
            "framePr" in own and attributes(paragraph[0].find("{*}framePr")).get("dropCap", "none") != "none"
        )
        self.carried = text if is_joined else ""
        return boxes if is_joined else self._wrapped(text, style | own) + boxes

    def _wrapped(self, text: str, style: Properties) -> str:
        if not style:
            return f"<p>{text}</p>"
        name = style.get("name", "")
        if name == "title" and not self.title:
            self.title = "".join(parse(text, self._name).itertext())
        tag = _tag(name, style.get("outlineLvl"))
        if (numbering := style.get("numId", "0")) != "0":
            depth = min(int(style.get("ilvl") or 0), 8)
            number = self._styles.next_number(numbering, depth)
            text = self._styles.box(numbering, depth) + text
            if not tag:
                return f"<li>{text}</li>" if number is None else f'<ol start="{number}"><li>{text}</li></ol>'
        return f"<{tag or 'p'}>{text}</{tag.partition(' ')[0] or 'p'}>"

    def _runs(self, element: Any, style: Properties) -> Iterator[tuple[str, str]]:
        """Each stretch of HTML, with the tag that shifts it up or down."""
        for child in element:
            name = child.tag.rpartition("}")[2]
            if name == "r":
                yield from self._runs(child, style)
            elif name == "rPr":
                own = properties(child)
                style = style | self._styles.of(own["rStyle"]) | own if "rStyle" in own else style | own
            elif name in ("t", "sym") or name in _CHARACTERS:
                self._is_over_picture &= name != "br" or "page" not in child.values()
                if child.text in _UNDERLINED and _is_underlined_alone(element, style):
                    child.text = _UNDERLINED[child.text]
                if LOOKS.isdisjoint(style):
                    yield "", _characters(child, name, style)
                elif _OFF.issuperset(map(style.get, _UNSEEN)):
                    yield _shift(style), self._against_ground(_characters(child, name, style), style)
            elif name in _FIELD_PARTS:
                yield from self._field(child, name, style)
            elif name == "txbxContent":
                self._boxes.append(self._html_on(UNKNOWN, child))
            elif name == "relIds":
                self._boxes.append(self._diagram(attributes(child).get("dm", "")))
            elif name == "symEx":
                yield "", escape(chr(int(attributes(child)["char"], 16) % 0x110000))
            elif name == "sdt" and _is_unfilled(child):
                yield "", GAP
            elif name == "oMath":
                yield "", escape(formula(child))
            elif name in ("footnoteReference", "endnoteReference"):
                self._notes.add((name.removesuffix("Reference"), attributes(child).get("id")))
            elif name in ("pic", "chart") and next(child.iterancestors("{*}inline"), None) is not None:
                yield "", "<img>"
            elif name not in _NOT_TEXT:
                self._is_over_picture |= _is_behind_text(child)
                yield from self._runs(child, style)

    def _field(self, element: Any, name: str, style: Properties) -> Iterator[tuple[str, str]]:
        """Most fields are followed by their text. A form's choice, an equation and a symbol are not."""
        given = attributes(element)
        step, code = given.get("fldCharType"), given.get("instr", element.text or "")
        if step == "begin" or name == "fldSimple":
            self._fields.append("")
        if self._fields:
            self._fields[-1] = (self._fields[-1] + code)[:40]
        if step == "end" or name == "fldSimple":
            yield from self._runs(element, style)
            if self._fields and _FIELD_WITHOUT_TEXT.match(self._fields.pop()):
                yield "", GAP
        for choice in element.iter("{*}checkBox", "{*}ddList"):
            own, entries = properties(choice), choice.findall("{*}listEntry")
            chosen = own.get("checked", own.get("result", own.get("default", "0")))
            if choice.tag.endswith("checkBox"):
                yield "", "☐" if chosen in _OFF else "☒"
            elif entries:
                yield "", escape(attributes(entries[int(chosen)])["val"])

    def _against_ground(self, text: str, style: Properties) -> str:
        highlight = style.get("highlight", "none")
        if "color" not in style and highlight == "none":
            return text
        behind = style.get("shd") or self._ground or (UNKNOWN if self._is_over_picture else self._paper)
        ground = colour(behind if highlight == "none" else highlight)
        # Word turns text of no set colour white on dark shading, but not under a highlight.
        ink = colour(style.get("color", "")) or (None if highlight == "none" else "000000")
        return what_is_seen(text, ground) if blends_in(ink, ground) else text


@lru_cache(maxsize=256)
def _tag(name: str, outline: str | None) -> str:
    """What a paragraph is by its style's name and its level in the outline, if that is more than prose."""
    heading = _HEADING_STYLE.fullmatch(name)
    level = int(heading[1]) if heading else int(outline or 9) + 1
    named = (tag for names, tag in _ELEMENTS.items() if re.fullmatch(names, name))
    return next(named, f"h{min(level, 6)}" if level < 10 else "")


def _is_unfilled(control: Any) -> bool:
    return control.find("{*}sdtPr/{*}showingPlcHdr") is not None


def _is_underlined_alone(run: Any, style: Properties) -> bool:
    beside = (each for each in (run.getprevious(), run.getnext()) if each is not None)
    return style.get("u", "none") != "none" and all(each.find("{*}rPr/{*}u") is None for each in beside)


def _is_behind_text(drawing: Any) -> bool:
    return drawing.get("behindDoc") in ("1", "true") or "z-index:-" in drawing.get("style", "")


def _shift(style: Properties) -> str:
    if (alignment := style.get("vertAlign", "")) in ("superscript", "subscript"):
        return alignment[:3]
    # LibreOffice, and some authors, move the text by so many half-points instead.
    position = style.get("position", "")
    return "" if not _FAR_POSITION.fullmatch(position) else "sub" if position[0] == "-" else "sup"


def _characters(element: Any, name: str, style: Properties) -> str:
    if name == "sym":
        given = attributes(element)
        return escape(from_font(chr(0xF000 | int(given.get("char", "0"), 16) & 0xFF), given.get("font", "")))
    if name != "t":
        return _CHARACTERS[name]
    text, font = element.text or "", style.get("rFonts", "")
    return escape(from_font(text, font) if font in ("Symbol", "Wingdings") else text, quote=False)
