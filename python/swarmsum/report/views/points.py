"""Counted points, each with its quotations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..citations import Citations, with_disputed
from ..escape import markdown_text
from ..lines import time_note
from ..markdown import reference, source_list
from ..table import SENTENCE_COLUMNS, Row, sentence_row

if TYPE_CHECKING:
    from ...records import Point, Points, Sentence

# The scale of the ratings is not known, so a point is a complaint if it is this far below the best rated.
_COMPLAINT = 0.65


class PointsView:
    kind = "points"
    csv_columns: Sequence[str] = ("count", "total", "rating", "terms", *SENTENCE_COLUMNS)

    def __init__(self, points: Points, columns: Sequence[str] = ()) -> None:
        self.points, self.documents, self.language = points, points.documents, points.language
        self._best = [point.sentence for point in points]
        self._columns = columns
        others = [sentence for point in points for sentence in point.quotations]
        self.cited = Citations(self.documents, with_disputed(self._best + others), columns)
        self._top_rating = max((point.rating or 0 for point in points), default=0)

    def _tally(self, point: Point) -> str:
        count = f"{len(point.documents):,} of {len(self.documents):,}"
        return count if point.rating is None else f"{count} · {point.rating:.1f}★"

    def text(self) -> str:
        return "\n".join(
            f'{self._tally(p)} · "{p.sentence.line}"{time_note(p.sentence, self.cited)}' for p in self.points
        )

    def markdown(self, level: int) -> list[str]:
        cited = Citations(self.documents, self._best, self._columns)
        items = (
            f'- {self._tally(p)} · "{markdown_text(p.sentence.line)}" {reference(p.sentence, cited)}'
            for p in self.points
        )
        return ["\n".join(items), *source_list(cited)]

    def record(self) -> dict[str, Any]:
        points = [point.to_dict() for point in self.points]
        return {"total": len(self.documents), "points": points, "citations": self.cited.to_list()}

    def rows(self) -> list[Row]:
        return [
            sentence_row(
                point.sentence,
                self.cited,
                count=len(point.documents),
                total=len(self.documents),
                rating=point.rating,
                terms=", ".join(point.terms),
            )
            for point in self.points
        ]

    # The rest is for the page.

    def quotations(self, point: Point) -> list[Sentence]:
        """The best one first."""
        return [point.sentence, *(s for s in point.quotations if s.document != point.sentence.document)]

    def is_complaint(self, point: Point) -> bool:
        return point.rating is not None and point.rating < _COMPLAINT * self._top_rating
