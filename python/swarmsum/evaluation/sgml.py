"""The SGML of DUC and TREC: articles in <DOC> elements, and human summaries in <SUM> elements."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..records import Document

_OPENING = re.compile(r"\s*+(?:<[?!][^<>]*+>\s*+)*+<(?:DOC|SUM)[\s>]", re.IGNORECASE)
# Possessive, so that an unclosed tag costs one pass.
_TAG = re.compile(r"<(?:(/?)([A-Za-z][\w.-]*+)(?:\s[^<>]*+|/)?|[?!][^<>]*+)>")
# Newswire marks a paragraph with an empty line or an indent.
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*+\r?\n")
_INDENTED_AFTER_STOP = re.compile(r"""(?<=[.!?'"”’])[ \t]*+\r?\n[ \t]++""")
# Entities of the TREC collections that HTML lacks.
_TREC_ENTITIES = {"&hyph;": "-", "&blank;": " "}

_RECORDS = {"DOC", "SUM"}
# Two of the newspapers keep an article's opening paragraph apart from its text.
_BODIES = {"TEXT", "LP", "LEADPARA", "SUM"}
# These lie within a body, but hold a table or a catalogue field.
_NOT_PROSE = {"TABLE", "F"}


def is_sgml(text: str) -> bool:
    return _OPENING.match(text) is not None


def documents_in(text: str, name: str | None = None) -> list[Document]:
    """One document for each record, named by its <DOCNO> if it has one.

    Headlines, bylines and other fields are left out. Sentences in <s> tags keep their boundaries.
    """
    return [record.document(name) for record in _records(text)]


@dataclass
class _Record:
    number: str = ""
    paragraphs: list[list[str]] = field(default_factory=lambda: [[]])
    tagged_sentences: bool = False

    def document(self, name: str | None) -> Document:
        name = self.number.strip() or name
        blocks = ["".join(pieces) for pieces in self.paragraphs]
        if not self.tagged_sentences:
            blocks = [paragraph for block in blocks for paragraph in _paragraphs(block)]
        lines = [line for block in blocks if (line := " ".join(_unescape(block).split()))]
        return (
            Document.from_sentences(lines, name)
            if self.tagged_sentences
            else Document("\n\n".join(lines), name)
        )


def _records(text: str) -> Iterator[_Record]:
    record: _Record | None = None
    inside: set[str] = set()
    for closing, tag, content in _elements(text):
        if tag in _RECORDS:
            if record is not None:
                yield record
            record, inside = None if closing else _Record(), set()
        if record is None:
            continue
        (inside.discard if closing else inside.add)(tag)
        if tag in _BODIES or tag in ("P", "S"):
            record.paragraphs.append([])
        if tag == "DOCNO" and not closing:
            record.number = content
        elif not inside.isdisjoint(_BODIES) and inside.isdisjoint(_NOT_PROSE):
            record.tagged_sentences |= tag == "S"
            record.paragraphs[-1].append(content)
    if record is not None:
        yield record


def _elements(text: str) -> Iterator[tuple[bool, str, str]]:
    """For each tag: whether it closes, its name, and the text up to the next tag."""
    parts = _TAG.split(text)
    for slash, tag, content in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield bool(slash), (tag or "").upper(), content


def _paragraphs(block: str) -> list[str]:
    return [part for each in _PARAGRAPH_BREAK.split(block) for part in _INDENTED_AFTER_STOP.split(each)]


def _unescape(text: str) -> str:
    # Only whole entities: html.unescape would also rewrite the "&copy" in "R&copyright".
    return re.sub(
        r"&#?\w{1,10};", lambda found: _TREC_ENTITIES.get(found[0]) or html.unescape(found[0]), text
    )
