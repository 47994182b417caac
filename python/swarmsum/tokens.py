"""A budget in tokens, whose counts do not add up across a join.

The search works on a cost for each sentence. Its result is then counted whole, and the budget that the
search is given is corrected until the real one is kept and nearly used up.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from .records import Sentence
from .search import Choice, NothingFitsError, Search
from .settings.parameters import whole
from .text.splitting import sentence_at

_WELL_FILLED = 0.93
_CORRECTIONS = 6
_FILL_BONUSES = (0.0, 1.0, 4.0, 30.0)
# Counting is the slow part, so of a long input only this many budgets' worth of the best text is counted.
_BUDGETS_COUNTED = 2.5
_LEAST_CHARS_COUNTED = 12_000
# Costs from here on fit no budget.
_TOO_LONG = 2**31
_UNCOUNTED = 2**32 - 1


def choose_by_tokens(search: Search, limit: int, count_tokens: Callable[[str], int]) -> Choice:
    @cache
    def count(text: str) -> int:
        return whole("the result of count_tokens", count_tokens(text), 0)

    documents, spans = search.source.documents, search.source.text.spans()

    def line(number: int) -> str:
        return sentence_at(documents, spans[number]).line

    sample = [line(number) for number in range(0, len(spans), len(spans) // 12 + 1)]
    # What a join adds. It is negative where each count includes tokens that open and close a text.
    joins = [count(f"{first}\n{second}") - count(first) - count(second) for first, second in pairwise(sample)]
    join = max(round(sum(joins) / max(len(joins), 1)), 1 - limit)
    chars_per_token = sum(map(len, sample)) / max(sum(map(count, sample)) + join * len(sample), 1)

    counted = _worth_counting(search, limit * chars_per_token)
    if counted is None or all(count(line(number)) > limit for number in counted):
        counted = list(range(len(spans)))
    costs = [_UNCOUNTED] * len(spans)
    for number in counted:
        alone = count(line(number))
        costs[number] = min(max(alone + join, 1) if alone <= limit else _TOO_LONG + alone, _UNCOUNTED)

    budget = limit + join
    if len(counted) == len(spans) and sum(costs) <= 2 * budget + 2 * len(spans):
        everything = search.solve(search.problem("sentences", len(spans)))
        if not everything.sentences or count(everything.text) <= limit:
            return everything
    try:
        return _fit(search, costs, budget, limit, count)
    except NothingFitsError as error:
        raise NothingFitsError(error.args[0] - _TOO_LONG) from None


def _worth_counting(search: Search, budget_chars: float) -> list[int] | None:
    """The numbers of the sentences that stand a chance, or None for all."""
    chars = int(max(budget_chars * _BUDGETS_COUNTED, _LEAST_CHARS_COUNTED))
    if search.model is None or not search.solver.scales or search.source.text.chars < 2 * chars:
        return None
    return search.solve(search.problem("chars", chars)).numbers


def _fit(search: Search, costs: list[int], budget: int, limit: int, count: Callable[[str], int]) -> Choice:
    best, best_count = None, -1
    for bonus in _FILL_BONUSES if search.model else _FILL_BONUSES[:1]:
        trial, too_much = budget, _UNCOUNTED
        for _ in range(_CORRECTIONS):
            try:
                choice = search.solve(search.problem(costs, trial, fill_bonus=bonus))
            except NothingFitsError:
                if trial == budget:
                    raise
                break
            tokens, spent = count(choice.text), sum(costs[number] for number in choice.numbers)
            if tokens > limit:
                too_much, choice = spent, _trimmed(choice, limit, count)
            if (kept := count(choice.text)) > best_count:
                best, best_count = choice, kept
            if not choice.sentences or limit * _WELL_FILLED <= tokens <= limit:
                return choice
            corrected = min(spent * limit // max(tokens, 1), too_much - 1)
            if corrected == trial or (tokens <= limit and corrected < trial):
                break
            trial = corrected
        if best_count >= limit * _WELL_FILLED:
            break
    assert best is not None
    return best


def _trimmed(choice: Choice, limit: int, count: Callable[[str], int]) -> Choice:
    """Drops the least useful sentences until the rest fit. Any one of them fits alone."""
    ranked = sorted(range(len(choice.sentences)), key=lambda place: -_worth(choice.sentences[place]))
    while (tokens := count(choice.text)) > limit and len(ranked) > 1:
        ranked = ranked[: max(min(len(ranked) * limit // tokens, len(ranked) - 1), 1)]
        places = sorted(ranked)
        choice = choice._replace(
            sentences=tuple(choice.sentences[place] for place in places),
            numbers=[choice.numbers[place] for place in places],
            optimal=False,
        )
        ranked = [places.index(place) for place in ranked]
    return choice


def _worth(sentence: Sentence) -> float:
    return sentence.score / len(sentence.text)
