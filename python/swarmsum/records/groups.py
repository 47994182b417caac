"""What many documents have in common: a story that they tell, or a point that they make."""

from dataclasses import dataclass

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
