"""What many documents have in common: a story that they tell, or a point that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .document import Document
from .summary import Sentence, Summary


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


class Stories(list[Story]):
    """A list of stories, largest first, and the `documents` that their indices point into."""

    def __init__(self, stories: Iterable[Story] = (), *, documents: Sequence[Document] = ()) -> None:
        super().__init__(stories)
        self.documents = documents


class Points(list[Point]):
    """A list of points, most widely made first, and the `documents` that their indices point into."""

    def __init__(
        self, points: Iterable[Point] = (), *, documents: Sequence[Document] = (), language: str = "en"
    ) -> None:
        super().__init__(points)
        self.documents = documents
        self.language = language
