"""From the paths on the command line to documents, and a list of what could not be read."""

import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from ..errors import InputError
from ..readers import SkippedInputWarning, read_all
from ..readers.decoding import STANDARD_INPUT, system_text
from ..records import Document
from ..report.views.base import Skipped
from .output import progress

_CITED_COLUMNS = {"title": "titles", "author": "authors or outlets", "date": "dates", "url": "links"}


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
    add("--encoding", metavar="NAME", help="such as cp1251 (default: detected)")

    add = parser.add_argument_group("tables (each default is the obvious choice)").add_argument
    add("--column", type=system_text, metavar="NAME", help="the column of texts")
    for field, cells in _CITED_COLUMNS.items():
        add(f"--{field}-column", type=system_text, metavar="NAME", help=f"the column of {cells}, to cite")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")


def input_paths(args: Namespace) -> list[str]:
    if not args.paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("nothing to summarize: name a file or folder, or pipe text in")
    return list(dict.fromkeys(args.paths)) or [STANDARD_INPUT]


def read_input(args: Namespace) -> list[Document]:
    names = ("column", "encoding", "header", *(f"{field}_column" for field in _CITED_COLUMNS))
    options = {name: getattr(args, name) for name in names}
    # Closed here, so that the bar is gone before any error is shown.
    with closing(progress(input_paths(args), "Reading")) as paths:
        return read_all(paths, keep_empty=bool(args.group_by), **options)


@contextmanager
def noting_skipped() -> Iterator[list[Skipped]]:
    """A list that gains whatever is left out by the readers. Their warnings are still shown."""
    skipped: list[Skipped] = []
    show = warnings.showwarning

    def note(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, SkippedInputWarning):
            skipped.append(Skipped(message.name, message.cause))
        show(message, *details, **more)

    with warnings.catch_warnings(action="always", category=SkippedInputWarning):
        warnings.showwarning = note
        yield skipped
