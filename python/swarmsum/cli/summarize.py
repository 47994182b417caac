"""Summarize files, folders or standard input in their own sentences.

It reads text, Markdown, HTML, PDF and DOCX, and CSV, TSV, JSON and JSON Lines
with one document per row.

examples:
  swarmsum summarize articles/ --words 100
  swarmsum summarize report.pdf --query "What did it cost?" --format markdown
  swarmsum summarize today/ --known yesterday/ -o new.html
  swarmsum summarize reviews.csv --group-by product --sentences 3
  cat article.txt | swarmsum summarize --ratio 0.2
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from .. import Document, InputError, Summarizer, Summary
from ..readers import read
from ..readers.decoding import STANDARD_INPUT, system_text
from ..report.files import open_output
from ..report.formats import FORMATS
from .options import add_settings, setting_files, settings_from
from .output import as_lines, progress, tell

_EXTENSIONS = {".md": "markdown", ".htm": "html", ".ndjson": "jsonl"}
_NOT_WRITTEN = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".tsv", ".xml"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [PATH ...] [options]"
    add = parser.add_argument_group("input").add_argument
    add("paths", nargs="*", metavar="PATH", help="a file or folder; - or none for standard input")
    add("--column", type=system_text, metavar="NAME", help="a table's text column (default: the obvious one)")
    add("--group-by", type=system_text, metavar="COLUMN", help="one summary for each value in this column")
    add("--encoding", metavar="NAME", help="needed unless it is UTF-8, UTF-16, Windows-1252 or Windows-1256")
    add = parser.add_argument_group("output").add_argument
    add("--format", type=str.lower, choices=FORMATS, help="default: from the extension of -o, or else text")
    add("-o", "--output", metavar="FILE", help="write here instead of to standard output")
    add_settings(parser)


def run(args: Namespace) -> int:
    paths = list(dict.fromkeys(args.paths)) or [STANDARD_INPUT]
    if not args.paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("nothing to summarize: name a file or folder, or pipe text in")
    format_name = args.format or _format_of(args.output)
    summarizer = Summarizer(**settings_from(args))
    # Opened first, so that a path that cannot be written is refused before the work is done.
    with open_output(args.output, [*paths, *setting_files(args)]) as output:
        documents = []
        for path in progress(paths, "Reading"):
            documents += read(path, column=args.column, encoding=args.encoding)
        groups = _groups(documents, args.group_by)
        summaries = _summarize(groups, summarizer)
        text = FORMATS[format_name](summaries)
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        if format_name == "csv" and output is not sys.stdout and not text.isascii():
            text = "\ufeff" + text
        output.write(as_lines(text))
    return 0 if len(summaries) == len(groups) else 1


def _format_of(path: str | None) -> str:
    suffix = Path(path or "").suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise InputError(f"{suffix} files are not written: end the name in .txt, .md, .json, .csv or .html")
    return suffix[1:] if suffix[1:] in FORMATS else _EXTENSIONS.get(suffix, "text")


def _groups(documents: list[Document], wanted: str | None) -> dict[str | None, list[Document]]:
    """The rows for each value of a column, in the order in which the values first appear."""
    if wanted is None:
        return {None: documents}
    from ..readers.columns import cell_text, find_column, folded

    columns = dict.fromkeys(name for document in documents for name in document.metadata or ())
    if not columns:
        raise InputError("--group-by needs a table with a second column; if it is piped, give --column too")
    find_column(wanted, columns, "besides its text, the input")
    # Each file may spell the column's name in its own case.
    spellings = sorted((name for name in columns if folded(name) == folded(wanted)), key=wanted.__ne__)
    groups: dict[str | None, list[Document]] = {}
    for document in documents:
        cells = document.metadata or {}
        value = next((cell_text(cells[name]) for name in spellings if name in cells), "")
        groups.setdefault(" ".join(value.split()) or f"(no {wanted})", []).append(document)
    return groups


def _summarize(
    groups: Mapping[str | None, list[Document]], summarizer: Summarizer
) -> dict[str | None, Summary]:
    """A summary of each group that can have one. The others are named, and cost nothing else."""
    summaries, problems = {}, {}
    for group, documents in progress(groups.items(), "Summarizing"):
        try:
            summaries[group] = summarizer(documents)
        except InputError as error:
            problems[group] = str(error) if group is None else f"{group}: {error}"
    if not summaries:
        raise InputError(next(iter(problems.values())))
    for problem in problems.values():
        tell(f"error: {problem}")
    for group, summary in summaries.items():
        where = "the input" if group is None else group
        if not summary.sentences:
            tell(f"warning: {where} has nothing to summarize")
        elif summary.query_matched is False:
            tell(f"warning: no word of the query is in {where}, so its summary is a general one")
    return summaries
