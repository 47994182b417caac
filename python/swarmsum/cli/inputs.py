"""From the paths on the command line to documents, and a list of what could not be read."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import InputError
from ..readers import SkippedInputWarning, read
from ..readers.decoding import STANDARD_INPUT, system_text
from ..records import Document
from ..report.views.base import Skipped
from .output import progress


def add_input(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [PATH ...] [options]"
    add = parser.add_argument_group("input").add_argument
    add("paths", nargs="*", metavar="PATH", help="a file or folder; - or none for standard input")
    add(
        "--group-by",
        action="append",
        default=[],
        type=system_text,
        metavar="COLUMN",
        help="a result for each value of a column, or each section, file or folder; may be repeated",
    )
    add("--column", type=system_text, metavar="NAME", help="a table's text column (default: the obvious one)")
    add("--encoding", metavar="NAME", help="such as cp1251 (default: detected)")


def input_paths(args: Namespace) -> list[str]:
    if not args.paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("nothing to summarize: name a file or folder, or pipe text in")
    return list(dict.fromkeys(args.paths)) or [STANDARD_INPUT]


def read_input(args: Namespace) -> list[Document]:
    paths = progress(input_paths(args), "Reading")
    return [each for path in paths for each in read(path, column=args.column, encoding=args.encoding)]


@contextmanager
def noting_skipped() -> Iterator[list[Skipped]]:
    """A list that gains whatever is left out by the readers. Their warnings are still shown."""
    skipped: list[Skipped] = []
    show = warnings.showwarning

    def note(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, SkippedInputWarning):
            cause = str(message).removeprefix("skipped: ")
            skipped.append(Skipped(cause.partition(" ")[0], cause))
        show(message, *details, **more)

    with warnings.catch_warnings(action="always", category=SkippedInputWarning):
        warnings.showwarning = note
        yield skipped
