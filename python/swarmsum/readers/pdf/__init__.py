"""PDF: lines from PDFium, put in reading order, without running headers, and joined into paragraphs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from typing import Any

from ...errors import InputError, import_extra
from ...records import Document
from ..blocks import GAP, assemble
from ..citing import citation
from ..source import Source
from ..transcripts import with_speakers
from .dates import own_date
from .hyphens import TYPESETTER

# PDFium may be used by only one thread at a time.
_PDFIUM = Lock()
_PROPERTIES = ("Title", "Author", "CreationDate", "Creator", "Producer")


def documents(source: Source) -> list[Document]:
    pdfium = import_extra("pypdfium2", "files", source.name)
    from .layout import outline_key, pieces_of
    from .objects import annotated_pages
    from .pages import read_page

    try:
        with _PDFIUM, pdfium.PdfDocument(source.data) as pdf:
            title, author, created, creator, producer = (_property(pdf, key) for key in _PROPERTIES)
            pages = [read_page(page, producer) for page in annotated_pages(pdf)]
            outline = {
                (page, key): level for page, title, level in _bookmarks(pdf) if (key := outline_key(title))
            }
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{source.name} is encrypted: save a copy without the password") from error
        raise InputError(f"{source.name} is corrupt or not a PDF: download or export it again") from error
    pieces = pieces_of(pages, outline, TYPESETTER.search(f"{creator} {producer}") is not None, source.name)
    if _is_garbled(" ".join(piece.text for piece in pieces)):
        raise InputError(
            f"the text in {source.name} comes out garbled, because of how its fonts or letters are stored: "
            "use the original document, or run OCR on it"
        )
    pieces = [e._replace(text=re.sub("\ufffd+", GAP, e.text)) if "\ufffd" in e.text else e for e in pieces]
    opening = " ".join(piece.text for piece in pieces if piece.page == 1 and piece.kind != "note")
    date = own_date(created, creator, producer, opening)
    document = assemble(with_speakers(pieces), source.name, **citation(title, author, date))
    faults = {page.fault for page in pages} - {""}
    if not document.text and faults <= {"scanned"}:
        raise InputError(f"{source.name} has no text, so it is blank or scanned: run OCR on it first")
    for fault in sorted(faults):
        numbers = ", ".join(str(number) for number, page in enumerate(pages, 1) if page.fault == fault)
        remedy = "run OCR on it first" if fault == "scanned" else "save its text in another format"
        source.skipped.append(f"{source.name} has {fault} pages ({numbers}): {remedy}")
    if not document.text:
        raise InputError(source.skipped[-1])
    return [document]


def _bookmarks(pdf: Any) -> Iterator[tuple[int, str, int]]:
    """Each one's page, title and level."""
    for bookmark in pdf.get_toc():
        if (target := bookmark.get_dest()) and (index := target.get_index()) is not None:
            with suppress(UnicodeError):
                yield index + 1, bookmark.get_title(), bookmark.level + 1


def _property(pdf: Any, key: str) -> str:
    with suppress(UnicodeError):
        return str(pdf.get_metadata_value(key))
    return ""


def _is_garbled(text: str) -> bool:
    # A font that does not say which letters its glyphs are.
    if "\ufffd" in text and len(re.findall(r"\ufffd\S*", text)) > 0.15 * len(text.split()):
        return True
    if not re.search("[ء-ي]", text):
        return False
    # A letter that is stored again with each of its vowels.
    doubled = re.findall(r"(([ء-ي])[\u064b-\u0652]+)(?:\1|\2\b)", text)
    bare = re.sub("[\u064b-\u065f]", "", text)
    # Reversed Arabic has words that start with ة or ى, and a reversed ligature leaves two alefs.
    impossible = re.findall(r"\b(?:[ةى][ء-ي]|ا[اأإآ])|[ء-ي]\ufffd|\ufffd[ء-ي]", bare)
    words = len(re.findall("[ء-ي]{2,}", bare))
    return len(impossible) > max(1, 0.02 * words) or len(doubled) > max(3, 0.1 * words)
