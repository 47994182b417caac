"""Documents in an order of their own, so that the order in which they came decides nothing."""

import math
from collections.abc import Iterable, Sequence

from .. import _core
from ..records import Document, Inputs


class Arranged:
    """Oldest first, which makes the earliest of some copies the original, and then by content."""

    def __init__(self, documents: Inputs, ratings: Sequence[float | None] = ()) -> None:
        keys = list(map(_key, documents.given))
        self.order = list(range(len(keys)))
        """Each one's index in the input."""
        if ratings:
            self.order.sort(key=lambda index: math.inf if (rating := ratings[index]) is None else rating)
        self.order.sort(key=keys.__getitem__)
        self.documents = Inputs([documents.given[index] for index in self.order])

    def indices(self, arranged: Iterable[int]) -> tuple[int, ...]:
        """In the input, ascending."""
        return tuple(sorted([self.order[index] for index in arranged]))

    def place(self, place: "_core._Place") -> "_core._Place":
        """In the input."""
        index, start, end, setting = place
        return self.order[index], start, end, setting

    def outcome(self, outcome: "_core._Outcome") -> "_core._Outcome":
        """With the input's indices."""
        place, indices = self.place, self.indices
        quotes = [
            (place(own), score, relevance, indices(support), list(map(place, disputed)))
            for own, score, relevance, support, disputed in outcome[0]
        ]
        return quotes, *outcome[1:]


def _key(document: str | Document) -> tuple[float, str, str, str, float]:
    if isinstance(document, str):
        return math.inf, document, "", "", 1.0
    moment = math.inf if (seconds := document.timestamp) is None else seconds
    return moment, document.text, document.title or "", str(document.name or ""), document.weight
