"""A briefing: each story's headline, summary, sources and dates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..citations import Citation, Citations, with_disputed
from ..escape import markdown_text
from ..labels import Labels
from ..lines import timed_text
from ..markdown import sentence_list, source_list
from ..table import SENTENCE_COLUMNS, Row, sentence_row, source_row

if TYPE_CHECKING:
    from ...records import Document, Stories, Story

_LEADING_STORIES = 12
_SOURCES_SHOWN = 6


class Moment(NamedTuple):
    seconds: float
    shown: str


class StoryView:
    def __init__(self, story: Story, documents: Sequence[Document], columns: Sequence[str]) -> None:
        self.story = story
        self.cited = Citations(documents, with_disputed(story.summary.sentences), columns)
        self.quoted = set(self.cited)
        moments = {index: documents[index].timestamp for index in story.documents}
        by_date = sorted(moments, key=lambda index: (moments[index] is None, moments[index]))
        for index in by_date:
            self.cited.add(index)
        self.sources = [self.cited[index] for index in by_date]
        """All of its documents, oldest first."""
        self.headline = " ".join((story.headline or self.sources[0].name).split())
        self.moments = [
            Moment(seconds, source.when or "")
            for source in self.sources
            if (seconds := moments[source.document]) is not None
        ]
        days = sorted({moment.shown[:10] for moment in self.moments})
        self.dates = days[:1] + days[1:][-1:]
        """Its first day, and its last if that is another."""

    @property
    def byline(self) -> str:
        count = Labels().count_sources(self.story.sources)
        return " · ".join(filter(None, [count, " to ".join(self.dates)]))

    def facts(self) -> Row:
        first, last = (self.dates[0], self.dates[-1]) if self.dates else (None, None)
        return {
            "headline": self.headline,
            "sources": self.story.sources,
            "first_date": first,
            "last_date": last,
        }

    def split_sources(self) -> tuple[list[Citation], list[Citation]]:
        """Those that the page shows at once, which include every quoted one, and those that it folds."""
        others = [source for source in self.sources if source.document not in self.quoted]
        folded = others[max(_SOURCES_SHOWN - len(self.quoted), 0) :]
        hidden = {source.document for source in folded}
        return [source for source in self.sources if source.document not in hidden], folded


class StoriesView:
    kind = "stories"
    csv_columns: Sequence[str] = ("story", "headline", "sources", *SENTENCE_COLUMNS)

    def __init__(self, stories: Stories, columns: Sequence[str] = ()) -> None:
        self.documents = stories.documents
        self.stories = [StoryView(story, self.documents, columns) for story in stories]
        languages = Counter(story.summary.language for story in stories)
        self.language = languages.most_common(1)[0][0] if languages else "en"

    def text(self) -> str:
        return "\n\n".join(
            f"{number}. {view.headline} ({view.byline})\n{timed_text(view.story.summary, view.cited)}".rstrip(
                "\n"
            )
            for number, view in enumerate(self.stories, 1)
        )

    def markdown(self, level: int) -> list[str]:
        blocks: list[str] = []
        for view in self.stories:
            blocks += f"{'#' * level} {markdown_text(view.headline)}", f"*{view.byline}*"
            blocks += sentence_list(view.story.summary.sentences, view.cited), *source_list(view.cited)
        return blocks

    def record(self) -> dict[str, Any]:
        stories = [v.facts() | v.story.to_dict() | {"citations": v.cited.to_list()} for v in self.stories]
        return {"total": len(self.documents), "stories": stories}

    def rows(self) -> list[Row]:
        rows = []
        for number, view in enumerate(self.stories, 1):
            facts: Row = {"story": number, **view.facts()}
            quoted = [sentence_row(s, view.cited, **facts) for s in view.story.summary.sentences]
            # A story with nothing to quote still has its row.
            rows += quoted or [source_row(source, **facts) for source in view.sources[:1]]
        return rows

    # The rest is for the page.

    @property
    def leading(self) -> list[StoryView]:
        """Those on the time line."""
        return self.stories[:_LEADING_STORIES]

    @cached_property
    def unfolded(self) -> int:
        """How many stories come before the tail of lone documents, which would bury the others."""
        shared = [number for number, view in enumerate(self.stories, 1) if view.story.sources > 1]
        return max([_LEADING_STORIES, *shared])

    @cached_property
    def span(self) -> tuple[Moment, Moment] | None:
        """The ends of the time line, if they differ."""
        moments = sorted(moment for view in self.leading for moment in view.moments)
        return (moments[0], moments[-1]) if moments and moments[0].seconds < moments[-1].seconds else None

    def dots(self, view: StoryView) -> Counter[int]:
        """How many of a story's documents stand at each hundredth of the time line."""
        if self.span is None:
            return Counter()
        first, last = (moment.seconds for moment in self.span)
        return Counter(round(100 * (moment.seconds - first) / (last - first)) for moment in view.moments)
