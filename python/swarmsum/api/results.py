"""The core's outcomes as records, and its refusals as errors."""

from collections.abc import Callable
from typing import Any, TypeVar

from .. import _core
from ..errors import InputError, NothingFitsError
from ..records import Inputs, Summary
from ..settings import Settings
from ..settings.signature import signature
from ..text.splitting import sentence_at, too_many_sentences
from .request import SHORTLIST

T = TypeVar("T")

_UNIT_NAMES = {"chars": "characters", "ratio": "words"}


def ask(settings: Settings, core: Callable[..., T], *arguments: Any) -> T:
    """Calls the core."""
    try:
        return core(*arguments)
    except _core.TooManySentences as error:
        raise too_many_sentences(error) from None
    except _core.NothingFits as error:
        (unit, amount, _), shortest = settings.budget, error.args[0]
        enough = "" if unit == "ratio" else f" to at least {shortest}"
        raise NothingFitsError(
            f"no sentence fits in {unit}={amount}: the shortest has {shortest} "
            f"{_UNIT_NAMES.get(str(unit), unit)}, so raise {unit}{enough}"
        ) from None
    except _core.ShortlistTooShort as error:
        raise InputError(
            f"{settings.method.name} with the solver {settings.chosen_solver().name} searches at most "
            f"{error.args[0]:,} sentences, which cannot fill this budget: lower it, or use the default "
            "method and solver"
        ) from None


def summary_of(outcome: "_core._Outcome", documents: Inputs, settings: Settings) -> Summary:
    quotes, separators, (language, stemmer), trace, key_terms, optimal, query_matched, shortlisted = outcome
    few_sentences, few_words = shortlisted
    parts: list[str] = []
    sentences, objective = [], 0.0
    for separator, (place, score, relevance, support, others) in zip(separators, quotes, strict=False):
        disputed = tuple([sentence_at(documents, other) for other in others])
        sentences.append(sentence := sentence_at(documents, place, score, relevance, support, disputed))
        parts += separator, sentence.line
        objective += score
    shortlists = f"|shortlist:{SHORTLIST}" if few_sentences else ""
    if few_words:
        shortlists += f"|linked-words:{_core.MOST_LINKED_WORDS}"
    return Summary(
        "".join(parts + separators[len(quotes) :]),
        tuple(sentences),
        language,
        objective,
        trace or (objective,),
        signature(settings, language, stemmer, shortlists),
        key_terms,
        optimal,
        query_matched,
        documents,
    )
