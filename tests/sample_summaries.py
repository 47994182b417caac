"""Summaries whose every part is known, for testing how they are shown."""

from swarmsum import Document, Point, Sentence, Story, Summary
from swarmsum.records import Points, Stories
from swarmsum.report.formats import FORMATS
from swarmsum.report.views.base import Report
from swarmsum.report.views.points import PointsView
from swarmsum.report.views.stories import StoriesView
from swarmsum.report.views.summary import SummaryView

# Markup, a formula, escape codes, a lone surrogate and a character beyond U+FFFF.
UNRULY = (
    '=1+1 <script>document.title="run"</script><img src=x.png> "&amp;" **b** [l](u) '
    "\x1b[2J\x1b]0;t\x07\x9b1m \ud800 😀."
)


def written(format_name, result, *groups, **report):
    """`result` as the command writes it: alone, or once for each of `groups`."""
    view = {Summary: SummaryView, Stories: StoriesView, Points: PointsView}[type(result)](result)
    return FORMATS[format_name](Report({(group,): view for group in groups} or {(): view}, **report))


def sentence_of(documents, index, text, fields=None):
    start = documents[index].text.index(text)
    return Sentence(text, index, documents[index].name, start, start + len(text), 0.5, **(fields or {}))


def summary_of(documents, quoted, language="en", **fields):
    """A summary that quotes each (document index, text, any other fields) in `quoted`."""
    documents = tuple(each if isinstance(each, Document) else Document(each) for each in documents)
    sentences = [sentence_of(documents, *each) for each in quoted]
    fields = {"objective": 3.0, "trace": (1.0, 2.0, 2.0, 3.0), "signature": "seed:0", **fields}
    text = "\n".join(sentence.line for sentence in sentences)
    return Summary(text, tuple(sentences), language, documents=documents, **fields)


def unruly_summary():
    url = f"https://example.org/{UNRULY}"
    documents = [Document(f"Before {UNRULY} {UNRULY} After.", UNRULY, title=UNRULY, author=UNRULY, url=url)]
    fields = {"speaker": UNRULY, "time": UNRULY, "disputed": (sentence_of(documents, 0, "After."),)}
    return summary_of(documents, [(0, UNRULY, fields)], key_terms=(UNRULY,), signature=UNRULY)


def unruly_stories():
    summary = unruly_summary()
    return Stories([Story((0,), UNRULY, summary)] * 2, documents=summary.documents)


def unruly_points():
    summary = unruly_summary()
    point = Point(summary.sentences[0], (0,), (UNRULY,), 1.0, summary.sentences)
    return Points([point], documents=summary.documents)


UNRULY_RESULTS = {"summary": unruly_summary, "stories": unruly_stories, "points": unruly_points}


def sample_stories():
    documents = [
        Document("The wall fell.", "a.txt", date="2026-03-05"),
        Document("The wall is down.", "b.txt"),
        Document("The wall gave way.", "c.txt", date="2026-03-01"),
        Document("A school opened.", "d.txt", date="2026-03-03"),
    ]
    wall = Story((0, 1, 2), "Wall falls", summary_of(documents, [(0, "The wall fell.")]), sources=3)
    return Stories([wall, Story((3,), "School opens", summary_of(documents, []))], documents=documents)


def sample_points(language="en"):
    texts = ["It is light. Private.", "So light!", "It leaks.", "Private."]
    documents = [Document(text, f"r:{row}") for row, text in enumerate(texts, 1)]
    light, also, leaks = (sentence_of(documents, *each) for each in enumerate(["It is light.", *texts[1:3]]))
    points = [Point(light, (0, 1), ("light",), 4.5, (light, also)), Point(leaks, (2,), ("leaks",), 1.75)]
    return Points(points, documents=documents, language=language)
