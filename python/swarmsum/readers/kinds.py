"""Which files are documents, and which reader each one needs."""

import os
import re
from pathlib import Path

from ..errors import InputError
from .source import Source

# Each reader is a module with `documents(source)`. Plain text needs none.
_READERS = {
    suffix: reader
    for reader, suffixes in {
        None: ".txt .text .rst .adoc .asciidoc .org",
        "marked.markdown": ".md .markdown .mdown .mdx",
        "marked.html": ".html .htm .xhtml",
        "marked.docx": ".docx .docm",
        "pdf": ".pdf",
        "tables.delimited": ".csv .tsv .tab",
        "tables.json": ".json .jsonl .ndjson",
        "tables.sheets": ".xlsx .xlsm .ods",
        "mail": ".eml .mbox",
        "subtitles": ".vtt .srt",
    }.items()
    for suffix in suffixes.split()
}
_TO_CONVERT = {
    **dict.fromkeys([".xls", ".xlsb", ".numbers", ".parquet"], "CSV"),
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "DOCX"),
    **dict.fromkeys([".ppt", ".pptx", ".odp", ".epub"], "PDF"),
    **dict.fromkeys([".msg", ".pst"], "EML"),
}
_MAIL = (
    rb"From \S+ .*\d\d:\d\d.*\n[\w-]+:|"
    rb"(?:From \S.*\n)?(?=(?:.+\n)*?From:.*@)(?=(?:.+\n)*?(?:Date|Message-I[Dd]):)"
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){3}"
)
_THREAD = r"From:.*\nSent:.*\n(?:\w+:.*\n){0,3}Subject:(?s:.*?)\nFrom:.*\nSent:"
_SECRET = r"PRIVATE KEY|(?im:^\s*(export )?[\w.-]+ ?=|(password|secret|token)\w*\s*[:=])"
_OPENING = 8192


def reader_of(source: Source) -> str | None:
    """By the file's extension, or by its content if it is piped or its extension names no reader."""
    suffix = _suffix(Path(source.path))
    if better := _TO_CONVERT.get(suffix):
        raise InputError(f"{source.name} is in a format that is not read ({suffix}): save it as {better}")
    if reader := _READERS.get(suffix):
        return reader
    if source.data.startswith(b"%PDF-"):
        return "pdf"
    if source.data.startswith(b"PK\x03\x04"):
        is_sheet = b"xl/workbook" in source.data or b"opendocument.spreadsheet" in source.data[:100]
        return "tables.sheets" if is_sheet else "marked.docx"
    if suffix in ("", ".txt") and source.text.startswith("From:") and re.match(_THREAD, source.text):
        return "mail.pasted"
    if suffix:
        return None
    if re.match(_MAIL, source.data[:_OPENING]):
        return "mail"
    if re.match(rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype html|<html)", source.data):
        return "marked.html"
    if re.match(r"WEBVTT|1\r?\n[\d:,]+ --> ", source.text):
        return "subtitles"
    if source.options.column is None:
        return None
    return "tables.json" if re.match(r"\s*[\[{]", source.text) else "tables.delimited"


def is_document(path: Path) -> bool:
    """Whether a file in a folder is worth reading. One without an extension must look like prose."""
    suffix = _suffix(path)
    # A folder comes here only if it cannot be listed, which reading it reports.
    if suffix in _READERS or suffix in _TO_CONVERT or os.path.isdir(path):  # noqa: PTH112
        return True
    # A rotated log, such as app.log.1, is still a log.
    if suffix or _suffix(Path(path.stem)) or not os.path.isfile(path):  # noqa: PTH113
        return False
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING)
    except OSError:
        return True
    return opening.startswith(b"%PDF-") or bool(re.match(_MAIL, opening)) or _is_prose(opening)


def _suffix(path: Path) -> str:
    """Neither APW19981016.0240 nor "Dr. Adams" has an extension."""
    return path.suffix.lower() if re.fullmatch(r"\.\d?[A-Za-z]\w*", path.suffix) else ""


def _is_prose(opening: bytes) -> bool:
    text = re.sub(r"<[^<>]*>", " ", opening.decode(errors="replace"))
    if "\0" in text or text.startswith("#!") or re.search(_SECRET, text):
        return False
    tokens = text.split()
    words = [
        each for each in tokens if not each.isascii() or re.fullmatch(r"\W{0,2}[A-Za-z'-]+\W{0,3}", each)
    ]
    return len(words) > 0.7 * len(tokens) and (len(words) > 1 or not text.isascii())
