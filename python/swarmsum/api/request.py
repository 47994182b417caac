"""What the core is given: the documents and how to read them, and what to make of them."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from typing import NamedTuple

from .. import _core
from ..errors import InputError
from ..model import shipped_model
from ..records import Document, Inputs
from ..settings import Settings
from ..settings.methods import Method
from ..settings.options import Scorer
from ..settings.parameters import whole
from ..settings.solvers import Solver
from ..text.lexicon import MOST_SENTENCES, rules_for
from ..text.splitting import split_by

SHORTLIST = 1000
"""The most candidates that the papers' methods, and solvers that do not scale, are given."""

# More than any input costs, and within what the core can count.
LARGEST_BUDGET = 2**31 - 4


class Material(NamedTuple):
    documents: list[str | Document]
    rules: _core.Rules
    language: str | None
    judge: _core.Judge
    threads: int | None


class Request(NamedTuple):
    unit: str | None
    amount: float
    count_tokens: Callable[[list[str]], list[int]] | None
    method: Method
    solver: Solver
    most_items: int | None
    model: _core.Model
    query: str | None
    min_relevance: float | None
    scorer: Callable[[list[str]], list[float]] | None
    known: list[str | Document] | None
    order: str
    cite: bool
    seed: int


def material_for(documents: Inputs, settings: Settings, most_sentences: int = MOST_SENTENCES) -> Material:
    rules = rules_for(settings.stemmer, settings.stop_words, settings.method.stemmers, most_sentences)
    judge = (settings.model or shipped_model()).judge.core
    return Material(split_by(documents, settings.splitter), rules, settings.language, judge, settings.threads)


def request_for(settings: Settings) -> Request:
    if settings.min_relevance is not None and settings.query is None:
        raise InputError("min_relevance needs a query to be relevant to: give one, or leave it out")
    (unit, amount, count_tokens), solver = settings.budget, settings.chosen_solver()
    return Request(
        unit,
        min(amount, LARGEST_BUDGET),
        count_tokens and partial(_counts, count_tokens),
        settings.method,
        solver,
        None if settings.method.scales and solver.scales else SHORTLIST,
        (settings.model or shipped_model()).core,
        settings.query,
        settings.min_relevance,
        None if settings.scorer is None else partial(_scores, settings.scorer, settings.query),
        split_by(settings.known, settings.splitter) if settings.known else None,
        settings.order,
        settings.cite,
        settings.seed,
    )


def _counts(count_tokens: Callable[[str], int], texts: list[str]) -> list[int]:
    return [min(whole("the result of count_tokens", count_tokens(text), 0), LARGEST_BUDGET) for text in texts]


def _scores(scorer: Scorer, query: str | None, sentences: list[str]) -> list[float]:
    result = scorer(query, list(sentences)) if sentences else []
    # Arrays and tensors give plain numbers this way.
    result = result.tolist() if hasattr(result, "tolist") else result
    scores = list(result) if isinstance(result, Iterable) and not isinstance(result, str) else None
    if scores is None or len(scores) != len(sentences):
        got = type(result).__name__ if scores is None else len(scores)
        raise InputError(
            f"the scorer must return one score for each of {len(sentences)} sentences, not {got}"
        )
    for sentence, score in zip(sentences, scores, strict=True):
        if not (isinstance(score, Real) or hasattr(score, "__float__")) or not math.isfinite(score):
            raise InputError(f"the scorer must return finite numbers, not {score!r:.40} for {sentence!r:.60}")
    return [float(score) for score in scores]
