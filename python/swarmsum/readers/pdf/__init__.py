"""PDF: lines from PDFium, put in reading order, without running headers, and joined into paragraphs."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from typing import Any

from ...errors import InputError, import_extra
from ...records import Document
from ..blocks import assemble
from ..citing import citation
from ..source import Source

# PDFium may be used by only one thread at a time.
_PDFIUM = Lock()
_PROPERTIES = ("Title", "Author", "CreationDate", "Creator", "Producer")
# Model-written: browsers and printer drivers, whose date is only the day of printing.
_PRINTER = r"(?i)skia|chrom|mozilla|firefox|safari|webkit|html|web capture|print|pdfcreator|cutepdf|cups"


def documents(source: Source) -> list[Document]:
    pdfium = import_extra("pypdfium2", "files", source.name)
    from .layout import outline_key, pieces_of
    from .lines import read_page

    try:
        with _PDFIUM, pdfium.PdfDocument(source.data) as pdf:
            pages = [read_page(page) for page in pdf]
            outline = {
                (page, key): level for page, title, level in _bookmarks(pdf) if (key := outline_key(title))
            }
            title, author, created, *makers = (_property(pdf, key) for key in _PROPERTIES)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{source.name} is encrypted: save a copy without the password") from error
        raise InputError(f"{source.name} is corrupt or not a PDF: download or export it again") from error
    # A build that is meant to be reproducible stamps the first day of 1970, 1980 or 2000.
    day = re.sub(r"^D:|(1970|1980|2000)0101.*", "", created)[:8]
    cited = citation(title, author, None if re.search(_PRINTER, " ".join(makers)) else day)
    document = assemble(pieces_of(pages, outline), source.name, **cited)
    if not document.text:
        raise InputError(f"{source.name} has no text, so it is blank or scanned: run OCR on it first")
    if _is_garbled(document.text):
        raise InputError(
            f"the text in {source.name} comes out garbled, because of how its fonts or letters are stored: "
            "use the original document, or run OCR on it"
        )
    if scanned := [str(number) for number, page in enumerate(pages, 1) if page.is_scanned]:
        source.skipped.append(f"{source.name} has scanned pages ({', '.join(scanned)}): run OCR on it first")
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
    words = text.split()
    # A font that does not say which letters its glyphs are leaves control and private-use characters.
    unmapped = sum(not word.isprintable() or "\ufffd" in word for word in map(_without_formatting, words))
    arabic = re.findall("[ء-ي\ufffd]{2,}", re.sub("[\u064b-\u065f]", "", text))
    # Reversed Arabic has words that start with ة or ى, and a reversed ligature leaves two alefs.
    impossible = sum(bool(re.match("[ةى]|ا[اأإآ]|.*[ء-ي]\ufffd|\ufffd+[ء-ي]", word)) for word in arabic)
    return unmapped > 0.15 * len(words) or impossible > max(1, 0.02 * len(arabic))


def _without_formatting(word: str) -> str:
    return word if word.isprintable() else "".join(c for c in word if unicodedata.category(c) != "Cf")
