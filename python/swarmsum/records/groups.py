"""What many documents have in common: a story that they tell, or a point that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .document import Document
from .summary import Sentence, Summary

if TYPE_CHECKING:
    from ..report.views.base import View


@dataclass(frozen=True, slots=True)
class Story:
    """The documents of a pile that are about one event."""

    documents: tuple[int, ...]
    """Indices into the input, as the summary's are too."""
    headline: str
    """Taken from one of them."""
    summary: Summary
    sources: int = 1
    """How many of the documents are not copies of another."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "documents": list(self.documents),
            "sources": self.sources,
            "summary": self.summary.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Point:
    """Something that many documents say."""

    sentence: Sentence
    """The best quotation of it."""
    documents: tuple[int, ...]
    """Indices of those that make it."""
    terms: tuple[str, ...]
    rating: float | None = None
    """The mean of those documents' ratings."""
    quotations: tuple[Sentence, ...] = ()
    """Where each of those documents makes it."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "sentence": self.sentence.to_dict(),
            "documents": list(self.documents),
            "terms": list(self.terms),
            "rating": self.rating,
            "quotations": [sentence.to_dict() for sentence in self.quotations],
        }


class _Shown:
    """A result that prints as the command would, and has a page and a view for notebooks."""

    def _view(self) -> "View":
        raise NotImplementedError

    def __str__(self) -> str:
        return self._view().text()

    def to_html(self, *, title: str | None = None) -> str:
        """One self-contained page."""
        from ..report.html import page_of

        return page_of(self._view(), title)

    def _repr_html_(self) -> str:
        from ..report.html import notebook_view

        return notebook_view(self._view())


class Stories(_Shown, list[Story]):
    """A list of stories, largest first, and the `documents` that their indices point into."""

    def __init__(self, stories: Iterable[Story] = (), *, documents: Sequence[Document] = ()) -> None:
        super().__init__(stories)
        self.documents = documents

    def _view(self) -> "View":
        from ..report.views.stories import StoriesView

        return StoriesView(self)


class Points(_Shown, list[Point]):
    """A list of points, most widely made first, and the `documents` that their indices point into."""

    def __init__(
        self, points: Iterable[Point] = (), *, documents: Sequence[Document] = (), language: str = "en"
    ) -> None:
        super().__init__(points)
        self.documents = documents
        self.language = language

    def _view(self) -> "View":
        from ..report.views.points import PointsView

        return PointsView(self)
