"""Keeping each kind of budget."""

from .errors import InputError
from .search import Choice, NothingFitsError, Search

_UNIT_NAMES = {"chars": "characters", "ratio": "words"}


def choose(search: Search) -> Choice:
    """The best sentences within the search's budget."""
    unit, amount, count_tokens = search.settings.budget
    try:
        if count_tokens is not None:
            from .tokens import choose_by_tokens

            return choose_by_tokens(search, int(amount), count_tokens)
        if unit == "ratio":
            return search.run("words", int(amount * search.source.text.words + 1e-9), at_least_one=True)
        # Each sentence is charged for a line end, and the last has none.
        choice = search.run(unit, int(amount) + (unit == "chars"))
    except NothingFitsError as error:
        shortest = error.args[0] - (unit == "chars")
        raise InputError(
            f"no sentence fits in {unit}={amount}: the shortest has {shortest} {_UNIT_NAMES.get(unit, unit)}, "
            f"so raise {unit} to at least {shortest}"
        ) from None
    if unit == "sentences" and len(choice.sentences) < amount and not choice.take_all and search.model:
        # A number of sentences was asked for, and only similar ones are left.
        return search.run(unit, int(amount), avoid_repeats=False)
    return choice
