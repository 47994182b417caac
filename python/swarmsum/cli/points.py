"""Count the points that many reviews, answers or comments make, and quote each.

examples:
  swarmsum points reviews.csv --rating stars
  swarmsum points reviews.csv --rating stars --group-by product -o points.html
  swarmsum points survey.xlsx --column "What should change?" --top 5
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from .. import points
from ..readers.decoding import system_text
from ..records import Document
from ..report.views.points import PointsView
from ..settings.parameters import whole
from .grouping import require_column
from .inputs import add_input
from .options import add_settings
from .output import tell
from .reporting import Work, add_output, write_report


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    add = parser.add_argument_group("points").add_argument
    add("--rating", type=system_text, metavar="COLUMN", help="the column of ratings, where higher is better")
    add("--top", type=int, default=10, metavar="N", help="at most N points (default: 10)")
    add_settings(parser, only=("language", "stemmer", "stop_words", "threads"))


def run(args: Namespace) -> int:
    top = whole("--top", args.top, 1)

    def view_of(work: Work) -> PointsView:
        documents, rating = work.documents, None
        if args.rating is not None and documents:
            rating, *others = require_column(documents, args.rating, "--rating")
            documents = [_respelt(document, others, rating) for document in documents]
        found = points(documents, top=top, rating=rating, **work.settings)
        if not found:
            tell(f"warning: no point is made more than once in {work.where}")
        return PointsView(found, work.columns)

    return write_report(args, view_of)


def _respelt(document: Document, spellings: list[str], name: str) -> Document:
    """`document` with its rating under `name`, if its file has another of the `spellings`."""
    cells = document.metadata or {}
    own = next((each for each in spellings if each in cells), None)
    return document if own is None else replace(document, metadata={name: cells[own], **cells})
