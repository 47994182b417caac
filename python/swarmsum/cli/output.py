"""Where the command's results, messages and progress go."""

import sys
from collections.abc import Generator, Iterable, Sized
from typing import TypeVar

from ..report.escape import terminal_text

T = TypeVar("T")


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
