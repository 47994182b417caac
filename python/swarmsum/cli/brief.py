"""Sort a mixed pile of documents into stories, and summarize each of them.

The largest story comes first. The length is each story's own.

examples:
  swarmsum brief articles/ --words 60 --top 10
  swarmsum brief feed.jsonl --title "Monday's news" -o briefing.html
  swarmsum brief today/ --known yesterday/ --format markdown
"""

from argparse import ArgumentParser, Namespace

from .. import stories
from ..report.views.stories import StoriesView
from ..settings.parameters import whole
from .inputs import add_input
from .options import add_settings
from .output import tell
from .reporting import Work, add_output, write_report


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)("--top", type=int, metavar="N", help="only the N largest stories (default: all)")
    add_settings(parser)


def run(args: Namespace) -> int:
    top = None if args.top is None else whole("--top", args.top, 1)

    def view_of(work: Work) -> StoriesView:
        found = stories(work.documents, **work.settings)
        if not any(story.summary.sentences for story in found):
            tell(f"warning: {work.where} has nothing {'new ' if args.known else ''}to summarize")
        if top is not None:
            del found[top:]
        return StoriesView(found, work.columns)

    return write_report(args, view_of)
