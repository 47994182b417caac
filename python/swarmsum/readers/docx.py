"""Word documents: the body as it reads with tracked changes accepted, without headers or comments."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from ..errors import InputError
from ..records import Document
from .source import SIZE_LIMIT, Source, too_large

# Word keeps an encrypted document in the container of the old .doc format.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Deleted and moved text, a text box's second copy, phonetic guides, and formatting (whose tab is a tab stop).
_NOT_TEXT = {"del", "moveFrom", "Fallback", "rt", "pPr"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_PROSE_STYLE = re.compile(r"toc\d|.*code(block)?$|htmlpreformatted|preformattedtext|macrotext", re.I)


def documents(source: Source) -> list[Document]:
    if source.data.startswith(_OLE_SIGNATURE):
        raise InputError(f"{source.name} is encrypted, or an old .doc: save it as DOCX without a password")
    try:
        with ZipFile(BytesIO(source.data)) as archive:
            # zipfile yields no more than the size that a member declares.
            if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT:
                raise too_large(f"{source.name} unpacks to")
            bodies = [name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)]
            if not bodies:
                raise InputError(f"{source.name} is an archive but no Word document: unpack it first")
            with archive.open(bodies[0]) as body:
                document = source.document(_paragraphs(body))
    except InputError:
        raise
    except (
        BadZipFile,
        ParseError,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
    ) as error:
        raise InputError(f"{source.name} is corrupt or not a DOCX file ({error}): save it again") from error
    if not document.text:
        raise InputError(f"{source.name} has no text: if it holds scanned pages, run OCR on them first")
    return [document]


def _paragraphs(body: IO[bytes]) -> Iterator[str]:
    """Streams the XML, dropping each paragraph once it is read."""
    ancestors: list[Element] = []
    for event, element in iterparse(body, ("start", "end")):
        if event == "start":
            ancestors.append(element)
            continue
        ancestors.pop()
        if _name(element) == "p" and ancestors:
            style = element.find("{*}pPr/{*}pStyle")
            is_prose = style is None or not _NOT_PROSE_STYLE.match(_value(style))
            if is_prose and _NOT_TEXT.isdisjoint(map(_name, ancestors)):
                yield from "".join(_pieces(element)).split("\n\n")
            element.clear()


def _pieces(element: Element) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _NOT_TEXT and not _is_hidden(child):
            yield from _pieces(child)


def _is_hidden(run: Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and _value(vanish) not in ("0", "false", "off")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _value(element: Element) -> str:
    return next(iter(element.attrib.values()), "")
