"""The results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .document import Document


@dataclass(frozen=True, slots=True)
class Sentence:
    """A verbatim sentence: `documents[s.document][s.start:s.end] == s.text`."""

    text: str
    document: int
    source: str | None
    start: int
    end: int
    score: float = 0.0
    """What it adds to the objective, after the sentences before it in the summary."""
    kind: Literal["prose", "heading", "item", "row", "code"] = "prose"
    heading: str | None = None
    """The nearest heading above it."""
    speaker: str | None = None
    page: int | None = None
    time: str | None = None
    """When it was said, in a recording or a chat."""
    relevance: float | None = None
    """With a query, the probability that it helps to answer."""
    support: tuple[int, ...] = ()
    """The documents that make the same point, its own included. Copies of one document count once."""
    disputed: tuple["Sentence", ...] = ()
    """The sentences that make the same statement with another figure."""

    @property
    def line(self) -> str:
        """As `Summary.text` shows it: after any speaker's name, and on one line if it is prose."""
        if self.kind in ("code", "row"):
            return "\n".join(self.text.replace("\r\n", "\n").split("\r"))
        return " ".join((self.text if self.speaker is None else f"{self.speaker}: {self.text}").split())

    def to_dict(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return fields | {"support": list(self.support), "disputed": [s.to_dict() for s in self.disputed]}


@dataclass(frozen=True, slots=True)
class Summary:
    """The chosen sentences, and how they were chosen."""

    text: str
    """Each sentence on a line of its own. Code, rows and citations take more."""
    sentences: tuple[Sentence, ...] = field(repr=False)
    language: str
    objective: float
    """The value reached."""
    trace: tuple[float, ...] = field(repr=False)
    """The best value after each iteration of the search."""
    signature: str
    """The settings and version that reproduce this summary."""
    key_terms: tuple[str, ...] = ()
    """The weightiest words that it covers, weightiest first."""
    optimal: bool = False
    """Whether no better selection exists, and that was proved."""
    query_matched: bool | None = None
    """Whether any word of the query is in the documents. None without a query."""
    documents: Sequence[Document] = field(default=(), repr=False, compare=False)
    """What was summarized. `Sentence.document` is an index into these."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """Everything but the documents' text, as JSON types."""
        from ..report.citations import Citations, with_disputed

        return {
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "language": self.language,
            "objective": self.objective,
            "trace": list(self.trace),
            "signature": self.signature,
            "key_terms": list(self.key_terms),
            "optimal": self.optimal,
            "query_matched": self.query_matched,
            "citations": Citations(self.documents, with_disputed(self.sentences)).to_list(),
        }

    def to_html(self, *, title: str | None = None, sources: Literal["quoted", "full"] = "quoted") -> str:
        """One self-contained page: the summary beside the paragraphs that it quotes from.

        With `sources="full"` it holds every document whole, quoted or not.
        """
        from ..report.html import page_of
        from ..report.views.summary import SummaryView

        return page_of(SummaryView(self, sources=sources), title)

    def _repr_html_(self) -> str:
        from ..report.html import notebook_view
        from ..report.views.summary import SummaryView

        return notebook_view(SummaryView(self))
