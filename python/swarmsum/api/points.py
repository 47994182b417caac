"""From reviews, answers or arguments to counted points."""

import math
import re
from collections.abc import Iterable
from typing import Any, Unpack

from .. import _core
from ..errors import InputError
from ..records import Document, Documents, Inputs, Point, Points, as_documents
from ..settings import DEFAULTS, Options
from ..settings.parameters import whole
from ..text.splitting import sentence_at
from .arranged import Arranged
from .request import material_for
from .results import ask

# What follows the number in "4/5", "4 stars" and "4.0 out of 5 stars".
_SCALE = (
    r"(?i)(?<=\d)(( ?/ ?|( [^\W\d]+){1,2} )(?P<top>\d+)(\.0)?)?"
    r" ?([★⭐]\ufe0f?|stars?|sterne?n?|étoiles?|estrellas?|نجوم|星|%)?\s*$"
)

SETTINGS = ("language", "stemmer", "stop_words", "splitter", "threads")
"""Those of `summarize` that bear on points."""


def points(
    documents: Documents, *, top: int = 10, rating: str | None = None, **settings: Unpack[Options]
) -> Points:
    """The points that many of the documents make, most widely made first.

    Args:
        documents: A text, a `Document`, or any iterable of those.
        top: The most points to return. Complaints keep some of the places, however much praise there is.
        rating: The field of each document's `metadata` that holds its rating, where higher is better.
            The ratings teach which words praise and which complain. A blank one is left out.
        language, stemmer, stop_words, splitter, threads: As for `summarize`.

    Raises:
        InputError: A setting or the input is wrong, or a rating is not a number.
    """
    from ..text.opinions import OPINIONS

    inputs, checked, top = as_documents(documents), DEFAULTS.updated(**settings), whole("top", top, 1)
    for name, value in settings.items():
        if value is not None and name not in (*SETTINGS, "seed"):
            raise InputError(
                f"{name} does not apply to points, which takes top, rating, {', '.join(SETTINGS)}"
            )
    ratings = [] if rating is None else _ratings(inputs, rating)
    arranged = Arranged(inputs, ratings)
    arranged_ratings = [ratings[index] for index in arranged.order] if ratings else []
    material = material_for(arranged.documents, checked)
    language, made = ask(checked, _core.points, material, OPINIONS, arranged_ratings, min(top, 2**31))
    found = Points(documents=inputs, language=language)
    for places, terms in made:
        quotations = tuple([sentence_at(inputs, arranged.place(place)) for place in places])
        indices = tuple(sorted([each.document for each in quotations]))
        mean = _mean(ratings[index] for index in indices) if ratings else None
        found.append(Point(quotations[0], indices, tuple(terms), mean, quotations))
    return found


def _mean(ratings: Iterable[float | None]) -> float | None:
    given = [rating for rating in ratings if rating is not None]
    return math.fsum(given) / len(given) if given else None


def _ratings(documents: Inputs, field: str) -> list[float | None]:
    if not isinstance(field, str):
        raise InputError(f"rating must be the name of a metadata field, not {type(field).__name__}")
    rows = [(each.metadata or {}) if isinstance(each, Document) else {} for each in documents.given]
    if rows and not any(field in row for row in rows):
        fields = ", ".join(map(repr, next(filter(None, rows), ())))
        remedy = f"choose from {fields}" if fields else f"pass Document(text, metadata={{{field!r}: 4}})"
        raise InputError(f"no document has a rating named {field!r}: {remedy}")
    ratings = []
    for index, row in enumerate(rows):
        try:
            ratings.append(_number(row.get(field)))
        except (TypeError, ValueError, OverflowError):
            name = documents.name(index)
            raise InputError(
                f"the rating {field!r} of {f'document {index}' if name is None else name} is "
                f"{row[field]!r:.40}, which is not a number: correct it, or leave it blank"
            ) from None
    found = (
        re.search(_SCALE, each) for each in {row[field] for row in rows if isinstance(row.get(field), str)}
    )
    if len(tops := {int(each["top"]) for each in found if each and each["top"]}) > 1:
        raise InputError(
            f"the ratings {field!r} are out of both {min(tops)} and {max(tops)}: put them on one scale"
        )
    return ratings


def _number(value: Any) -> float | None:
    """None for a blank, which pandas gives as NaN."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, str) and not value.strip("★⭐☆\ufe0f "):
        return value.count("★") + value.count("⭐")
    number = float(re.sub(_SCALE, "", value.replace(",", ".")) if isinstance(value, str) else value)
    if math.isnan(number) and not isinstance(value, str):
        return None
    if not abs(number) < 1e100:
        raise ValueError
    return number
