"""Files and folders as `Document`s."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..records import Document
from .decoding import SIZE_LIMIT, STANDARD_INPUT, StrPath, check_encoding, display_name, too_large, unreadable
from .folders import files_in
from .kinds import is_document, reader_of
from .outline import sections
from .replies import Message, Thread
from .source import Options, SkippedInputWarning, Source

__all__ = ["SkippedInputWarning", "read", "read_all", "sections"]

_PROBLEMS_LISTED = 10


def read(
    path: StrPath,
    *,
    column: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
    author_column: str | None = None,
    url_column: str | None = None,
    keep_empty: bool = False,
) -> list[Document]:
    """The documents in a file, or in every document file under a folder, in natural order.

    A table gives one document per row: its text from `column`, and its other cells as `metadata`. Each
    column is found if it is obvious, and so is whether there is a `header` row. A row without text is left
    out, unless `keep_empty` is true. The `encoding` is detected.

    A file that cannot be read raises `InputError`. In a folder that has readable files too, it is left
    out with a `SkippedInputWarning` instead.
    """
    citing = (title_column, date_column, author_column, url_column)
    return _read([path], Options(column, encoding, header, *citing, keep_empty))


def read_all(paths: Iterable[StrPath], **options: Any) -> list[Document]:
    """`read` for several paths. Mail that one file quotes from another is read once."""
    if isinstance(paths, str | os.PathLike):
        raise InputError("read_all takes a list of paths; for one, use read(path)")
    return _read(paths, Options(**options))


def _read(paths: Iterable[StrPath], options: Options) -> list[Document]:
    check_encoding(options.encoding)
    found: list[Document | Message] = []
    skipped: list[SkippedInputWarning] = []
    thread = Thread()
    for path in paths:
        if not isinstance(path, str | os.PathLike) or not re.fullmatch("[^\0\ud800-\udc7f]+", str(path)):
            raise InputError(f"{path!r:.60} is not a path: name one file or folder")
        # os.path.isdir is False where Path.is_dir would raise, and reading then says why.
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112
        found += thread.noting((_read_folder if is_folder else _read_file)(path, options, skipped))
    for warning in skipped:
        warnings.warn(warning, stacklevel=3)
    return thread.documents(found)


def _read_folder(
    folder: StrPath, options: Options, skipped: list[SkippedInputWarning]
) -> Iterator[Document | Message]:
    problems, is_empty = [], True
    for file in filter(is_document, files_in(Path(folder))):
        try:
            if os.path.exists(file) and not (file.is_file() or file.is_dir()):  # noqa: PTH110
                raise InputError(f"{display_name(file)} is a pipe or a device: name it by itself to read it")
            for each in _read_file(file, options, skipped):
                is_empty = False
                yield each
        except InputError as error:
            problems.append(str(error))
            skipped.append(SkippedInputWarning(display_name(file), str(error)))
    if is_empty:
        cause = "; ".join(problems[:_PROBLEMS_LISTED]) or (
            "it is empty, but for any files that are hidden or not documents; name a file to read it as text"
        )
        if len(problems) > _PROBLEMS_LISTED:
            cause += f"; and {len(problems) - _PROBLEMS_LISTED} more"
        raise InputError(f"nothing in {display_name(folder)} can be read: {cause}")


def _read_file(
    path: StrPath, options: Options, skipped: list[SkippedInputWarning]
) -> Iterator[Document | Message]:
    source = Source(path, options)
    try:
        if path != STANDARD_INPUT and Path(path).stat().st_size > SIZE_LIMIT:
            raise too_large(f"{source.name} is")
    except OSError as error:
        raise unreadable(path, error) from error
    if reader := reader_of(source):
        yield from import_module(f".{reader}", __name__).documents(source)
    else:
        yield Document(source.text, source.name)
    skipped += (SkippedInputWarning(source.name, cause) for cause in source.skipped)
