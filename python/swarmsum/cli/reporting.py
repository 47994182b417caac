"""What `summarize`, `brief` and `points` share: read, group, work on each group, and write one report."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from ..api import Summarizer
from ..errors import InputError
from ..readers.decoding import system_text
from ..records import Document
from ..report.files import open_output
from ..report.formats import FORMATS
from ..report.names import relative_names
from ..report.views.base import Group, Report, Skipped, View, group_name
from .grouping import grouped, require_column
from .inputs import input_paths, noting_skipped, read_input
from .options import setting_files, settings_from
from .output import as_lines, format_from, progress, tell


class Work(NamedTuple):
    """One group's documents, and what the flags say to do with them."""

    documents: list[Document]
    where: str
    """What a message calls them."""
    settings: dict[str, Any]
    summarizer: Summarizer
    """Those settings, checked."""
    columns: list[str]
    """To be shown in citations."""


def add_output(parser: ArgumentParser) -> Callable[..., object]:
    """Returns the function that adds a flag beside these."""
    add = parser.add_argument_group("output").add_argument
    add("--format", type=str.lower, choices=FORMATS, help="default: from the extension of -o, or else text")
    add("-o", "--output", metavar="FILE", help="write here instead of to standard output")
    add("--title", type=system_text, metavar="TEXT", help="the heading of the page or the Markdown")
    add(
        "--show-column",
        action="append",
        default=[],
        type=system_text,
        metavar="NAME",
        help="add a table's column to the citations; may be repeated",
    )
    return add


def write_report(args: Namespace, view_of: Callable[[Work], View]) -> int:
    """Returns the exit status, which is 1 if anything had to be left out."""
    paths = input_paths(args)
    format_name = format_from(args, FORMATS)
    # Opened first, so that a path that cannot be written is refused before the work is done.
    with open_output(args.output, [*paths, *setting_files(args)]) as output:
        with noting_skipped() as skipped:
            settings = settings_from(args)
            summarizer = Summarizer(**settings)
            documents = read_input(args)
        columns = [
            name for each in args.show_column for name in require_column(documents, each, "--show-column")
        ]
        groups, skipped = _under_relative_names(grouped(documents, args.group_by), skipped)

        views, failed = {}, []
        for group, members in progress(groups.items(), "Summarizing"):
            name = group_name(group)
            try:
                views[group] = view_of(Work(members, name or "the input", settings, summarizer, columns))
            except InputError as error:
                failed.append(Skipped(name, f"{name}: {error}" if group else str(error)))
        if not views:
            raise InputError(failed[0].cause)
        for failure in failed:
            tell(f"error: {failure.cause}")

        text = FORMATS[format_name](Report(views, args.title, skipped + failed))
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        if format_name == "csv" and output is not sys.stdout and not text.isascii():
            text = "\ufeff" + text
        output.write(as_lines(text))
    return 1 if skipped or failed else 0


def _under_relative_names(
    groups: dict[Group, list[Document]], skipped: list[Skipped]
) -> tuple[dict[Group, list[Document]], list[Skipped]]:
    names = [each.name or "" for members in groups.values() for each in members]
    relative = relative_names([*names, *(each.name for each in skipped)])
    return (
        {
            group: [
                replace(each, name=relative[each.name]) if each.name in relative else each for each in members
            ]
            for group, members in groups.items()
        },
        [each.renamed(relative.get(each.name, each.name)) for each in skipped],
    )
