"""Files and folders as `Document`s."""

import os
import re
import warnings
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from ..errors import InputError
from ..records import Document
from .decoding import STANDARD_INPUT, StrPath, check_encoding, display_name, read_bytes, unreadable
from .folders import files_in
from .source import SIZE_LIMIT, SkippedInputWarning, Source, too_large

__all__ = ["SkippedInputWarning", "read"]

# Each reader is a module here with `documents(source)`. Any other extension is plain text.
_READERS = {
    "markdown": (".md", ".markdown", ".mdown"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm"),
    "delimited": (".csv", ".tsv", ".tab"),
    "json": (".json", ".jsonl", ".ndjson"),
}
_TO_CONVERT = {
    "CSV": (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".parquet"),
    "DOCX": (".doc", ".odt", ".rtf", ".pages"),
    "PDF": (".ppt", ".pptx", ".odp", ".epub"),
}
_PROBLEMS_LISTED = 10


def read(path: StrPath, *, column: str | None = None, encoding: str | None = None) -> list[Document]:
    """The documents in a file, or in every file under a folder, in natural order.

    A table gives one document per row: its text from `column`, which is found if it is obvious, and its
    other cells as `metadata`. UTF-8, UTF-16, Windows-1252 and Windows-1256 need no `encoding`.

    A file that cannot be read raises `InputError`. In a folder that has readable files too, it is left
    out with a `SkippedInputWarning` instead.
    """
    if not isinstance(path, str | os.PathLike) or not re.fullmatch("[^\0\ud800-\udc7f]+", str(path)):
        raise InputError(f"{path!r:.60} is not a path: name one file or folder")
    if not isinstance(column, str | None):
        raise InputError(f"column must be a name, not {column!r}")
    check_encoding(encoding)
    # os.path.isdir is False where Path.is_dir would raise, and reading then says why.
    if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112
        return _read_file(path, column, encoding)
    return _read_folder(path, files_in(Path(path)), column, encoding)


def _read_folder(
    folder: StrPath, files: Iterable[Path], column: str | None, encoding: str | None
) -> list[Document]:
    documents, problems = [], []
    for file in files:
        try:
            if os.path.exists(file) and not (file.is_file() or file.is_dir()):  # noqa: PTH110
                raise InputError(f"{display_name(file)} is a pipe or a device: name it by itself to read it")
            documents += _read_file(file, column, encoding)
        except InputError as error:
            problems.append(str(error))
    if not documents:
        cause = "; ".join(problems[:_PROBLEMS_LISTED]) or "it is empty, but for any hidden files"
        if len(problems) > _PROBLEMS_LISTED:
            cause += f"; and {len(problems) - _PROBLEMS_LISTED} more"
        raise InputError(f"nothing in {display_name(folder)} can be read: {cause}")
    for problem in problems:
        warnings.warn(f"skipped: {problem}", SkippedInputWarning, stacklevel=3)
    return documents


def _read_file(path: StrPath, column: str | None, encoding: str | None) -> list[Document]:
    name, suffix = display_name(path), Path(path).suffix.lower()
    try:
        size = 0 if path == STANDARD_INPUT else Path(path).stat().st_size
    except OSError as error:
        raise unreadable(path, error) from error
    if size > SIZE_LIMIT:
        raise too_large(f"{name} is")
    if better := _find(suffix, _TO_CONVERT):
        raise InputError(f"{name} is in a format that is not read ({suffix}): save it as {better}")
    source = Source(name, read_bytes(path), column, encoding)
    reader = _find(suffix, _READERS) or _reader_by_content(source, named=bool(suffix))
    if reader is None:
        return [Document(source.text, name)]
    documents: list[Document] = import_module(f".{reader}", __name__).documents(source)
    return documents


def _find(suffix: str, table: dict[str, tuple[str, ...]]) -> str | None:
    return next((key for key, suffixes in table.items() if suffix in suffixes), None)


def _reader_by_content(source: Source, named: bool) -> str | None:
    """The reader for piped input, or for a file whose extension does not name one."""
    if source.data.startswith(b"%PDF-"):
        return "pdf"
    if source.data.startswith(b"PK\x03\x04"):
        return "docx"
    if named:
        return None
    opening = source.text[:1000].lstrip().lower()
    if opening.startswith(("<!doctype html", "<html")):
        return "html"
    if source.column is None:
        return None
    return "json" if re.match(r"[\[{]", opening) else "delimited"
