"""Where the command's results, messages and progress go."""

import sys
from argparse import Namespace
from collections.abc import Collection, Generator, Iterable, Sized
from pathlib import Path
from typing import TypeVar

from ..errors import InputError
from ..report.escape import terminal_text

T = TypeVar("T")

_FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    **dict.fromkeys([".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".tsv", ".xml"]),
}


def format_from(args: Namespace, formats: Collection[str]) -> str:
    """The one of `formats` that `--format` or the output's extension asks for. Any unknown one means text."""
    suffix = Path(args.output or "").suffix.lower()
    if (name := args.format or _FORMAT_OF_SUFFIX.get(suffix, "text")) not in formats:
        written = ", ".join(each for each, its in _FORMAT_OF_SUFFIX.items() if its in formats)
        raise InputError(f"{suffix} files are not written: end the name in one of {written}")
    return str(name)


def tell(message: str) -> None:
    """Say one line on standard error."""
    print("swarmsum:", terminal_text(" ".join(message.splitlines())), file=sys.stderr)


def as_lines(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"


def progress(iterable: Iterable[T], description: str, total: int | None = None) -> Generator[T, None, None]:
    """Yield from `iterable`, with a bar on standard error if that is a terminal and the work is long."""
    if not sys.stderr.isatty():
        yield from iterable
        return
    from .progress_bar import DelayedBar

    if total is None and isinstance(iterable, Sized):
        total = len(iterable)
    with DelayedBar(terminal_text(description), total) as bar:
        for item in iterable:
            yield item
            bar.advance()
