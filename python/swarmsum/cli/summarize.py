"""Summarize files, folders or standard input in their own sentences.

It reads text, Markdown, HTML, PDF, DOCX, mail and subtitles, and CSV, JSON and
spreadsheets with one document per row.

examples:
  swarmsum summarize articles/ --words 100
  swarmsum summarize report.pdf --query "What did it cost?" --format markdown
  swarmsum summarize today/ --known yesterday/ -o new.html
  swarmsum summarize reviews.csv --group-by product --sentences 3
  swarmsum summarize manual.docx --group-by section --sentences 1
  cat article.txt | swarmsum summarize --ratio 0.2
"""

from argparse import ArgumentParser, Namespace

from ..report.views.summary import SOURCES, SummaryView
from .inputs import add_input
from .options import add_settings
from .output import tell
from .reporting import Work, add_output, write_report


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)(
        "--sources",
        choices=SOURCES,
        default="quoted",
        help="whether the page holds the quoted paragraphs (default) or every document whole",
    )
    add_settings(parser)


def run(args: Namespace) -> int:
    def view_of(work: Work) -> SummaryView:
        summary = work.summarizer(work.documents)
        if not summary.sentences:
            lacking = "relevant enough " if args.min_relevance else "new " if args.known else ""
            tell(f"warning: {work.where} has nothing {lacking}to summarize")
        elif summary.query_matched is False:
            tell(f"warning: no word of the query is in {work.where}, so its summary is a general one")
        # A limit in tokens or characters is another program's, and has no room for more.
        timed = args.tokens is None and args.chars is None
        return SummaryView(summary, work.columns, args.sources, timed)

    return write_report(args, view_of)
