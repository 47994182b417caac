"""Keeping each kind of budget."""

from .errors import InputError
from .search import Choice, NothingFitsError, Search

_LEAST_FILL = 0.35
_NEAR_COPY = 0.86
_UNIT_NAMES = {"chars": "characters", "ratio": "words"}


def choose(search: Search) -> Choice:
    """The best sentences within the search's budget."""
    unit, amount, count_tokens = search.settings.budget
    try:
        if count_tokens is not None:
            from .tokens import choose_by_tokens

            return choose_by_tokens(search, int(amount), count_tokens)
        if unit == "ratio":
            return _run_until_filled(
                search, "words", int(amount * search.source.text.words + 1e-9), at_least_one=True
            )
        # Each sentence is charged for a line end, and the last has none.
        return _run_until_filled(search, unit, int(amount) + (unit == "chars"))
    except NothingFitsError as error:
        shortest = error.args[0] - (unit == "chars")
        raise InputError(
            f"no sentence fits in {unit}={amount}: the shortest has {shortest} "
            f"{_UNIT_NAMES.get(unit, unit)}, so raise {unit} to at least {shortest}"
        ) from None


def _run_until_filled(search: Search, costs: str, budget: int, at_least_one: bool = False) -> Choice:
    """Where all the text is much alike, the rule against repeats yields rather than waste the budget."""
    choice = search.solve(search.problem(costs, budget, at_least_one=at_least_one))
    # A number of sentences is a request as well as a limit.
    least_fill, overlaps = (1.0, (_NEAR_COPY, 1.0)) if costs == "sentences" else (_LEAST_FILL, (_NEAR_COPY,))
    for overlap in overlaps:
        if choice.fill >= least_fill or choice.take_all or search.model is None:
            break
        choice = search.solve(search.problem(costs, budget, at_least_one=at_least_one, least_overlap=overlap))
    return choice
